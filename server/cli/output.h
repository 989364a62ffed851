// The files that `inkpond replay` writes.
#pragma once

#include "sheet/sheet.h"

bool output_png(struct sheet *sheet, const char *path, struct error *error);
// A field in NumPy's format.
bool output_npy(struct sheet *sheet, const char *field_name, const char *path, struct error *error);
