// A picture that is put together from whole tiles.
#pragma once

#include "sheet/picture.h"

struct quilt {
    struct picture picture; // black at first
    int tile_count;
    uint32_t pixels[];
};

struct quilt *quilt_create(int width, int height);
void quilt_destroy(struct quilt *quilt);
// The square's rows are `stride` pixels apart.
void quilt_set(struct quilt *quilt, int tile, const uint32_t *square, ptrdiff_t stride);
