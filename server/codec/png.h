// Writes and reads whole PNG files, through libpng. Pictures are untagged sRGB, and each file states
// the resolution of print_size.h.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "sheet/picture.h"

// Appends an opaque picture to `file`. `quick` trades a little size for speed.
void png_encode(struct picture picture, bool quick, struct buffer *file);
// The same for a picture that was shaded on this background. A transparent one keeps its alpha.
void png_encode_on(struct picture picture, enum background background, struct buffer *file);
// Replaces what `pixels` holds, and returns a view of it. The view's pixels are NULL if the file is invalid.
struct picture png_decode(const struct buffer *file, struct buffer *pixels);
