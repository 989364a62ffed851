// Writes and reads whole PNG files, through libpng. Pictures are opaque, untagged sRGB.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "sheet/picture.h"

// Appends the picture to `file`. `quick` trades a little size for speed.
void png_encode(struct picture picture, bool quick, struct buffer *file);
// Replaces what `pixels` holds, and returns a view of it. The view's pixels are NULL if the file is invalid.
struct picture png_decode(const struct buffer *file, struct buffer *pixels);
