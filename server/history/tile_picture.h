// A picture that is put together from whole tiles.
#pragma once

#include "sheet/picture.h"

struct tile_picture {
    struct picture picture; // black at first
    int tile_count;
    uint32_t pixels[];
};

struct tile_picture *tile_picture_create(int width, int height);
void tile_picture_destroy(struct tile_picture *tiles);
// The square's rows are `stride` pixels apart.
void tile_picture_set(struct tile_picture *tiles, int tile, const uint32_t *square, ptrdiff_t stride);
