// Text that people have typed.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// Whether it is one line of that many characters. It must be UTF-8, or NULL, which counts as empty. The error
// calls it `what`.
bool text_check(const char *what, const char *text, int least, int most, struct error *error);
// Copies the first `most` characters of UTF-8, with a space for each ASCII control character. `line` has room
// for four bytes a character and a NUL.
void text_shorten(const char *text, int most, char *line);
// Whether two names in UTF-8 have the same letters and digits, in either case, whatever lies between them.
bool text_matches_loosely(const char *one, const char *other);
// Appends the name, with '_' for whatever a file's name cannot hold, and then a NUL.
void text_append_file_name(struct buffer *path, const char *name);
