// PNG tiles: each is compressed once, and any selection can be spliced into one PNG file. A browser decodes
// one file of many tiles much faster than a file for each.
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
void png_tiles_join(const struct png_tile *const *tiles, int count, struct buffer *file);
