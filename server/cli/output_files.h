// The files that `inkpond replay` writes.
#pragma once

#include "sheet/sheet.h"

// Frees the contents.
bool output_file(const char *path, struct buffer *contents, struct error *error);
bool output_png(struct sheet *sheet, const char *path, struct error *error);
// A field in NumPy's format.
bool output_npy(struct sheet *sheet, const char *field_name, const char *path, struct error *error);
