// The files that `inkpond replay` and `inkpond export` write.
#pragma once

#include "sheet/sheet.h"

// Frees the contents.
bool output_file(const char *path, struct buffer *contents, struct error *error);
bool output_png(struct sheet *sheet, enum background background, const char *path, struct error *error);
// A field in NumPy's format.
bool output_npy(struct sheet *sheet, const char *field_name, const char *path, struct error *error);

// Makes a folder, unless it is there already.
bool output_make_folder(const char *path, struct error *error);
