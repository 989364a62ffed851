// Writes a ZIP archive from first byte to last, never seeking, so that it can be sent as it is made.
// Names are UTF-8. A failed write shows in ferror of the output.
#pragma once

#include <stdio.h>

struct zip;

// Borrows the output.
struct zip *zip_create(FILE *out);
void zip_destroy(struct zip *zip);

// Stores a file as it is.
void zip_add(struct zip *zip, const char *name, const void *bytes, size_t size);
// Begins a file of any size, which is compressed as it is written. Close it before adding another.
FILE *zip_open_entry(struct zip *zip, const char *name);
// Writes the directory, without which the archive is invalid.
void zip_finish(struct zip *zip);
