// Exact tiles, each compressed once, of which any selection joins into one PNG file. To a browser a file
// costs far more than its pixels do.
#pragma once

#include "base/buffer.h"
#include "sheet/picture.h"

struct png_tile {
    struct buffer chunk; // an IDAT chunk of deflate blocks that refer to nothing before them
    uint32_t checksum;   // Adler-32, of what they inflate to
};

// The tile's chunk must be empty. `stride` is in pixels.
void png_tile_encode(struct png_tile *tile, const uint32_t *pixels, ptrdiff_t stride);
// Appends a file that holds a column of those tiles.
void png_tile_join(const struct png_tile *const *tiles, int count, struct buffer *file);
