#include "room/history/quilt.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct quilt *quilt_create(int width, int height)
{
    int columns = picture_tiles_along(width), count = columns * picture_tiles_along(height);
    struct quilt *quilt = memory_new(1, sizeof *quilt + count * sizeof(uint32_t[PICTURE_TILE][PICTURE_TILE]));
    quilt->picture = (struct picture){quilt->pixels, width, height, columns * PICTURE_TILE};
    quilt->tile_count = count;
    return quilt;
}

void quilt_destroy(struct quilt *quilt)
{
    free(quilt);
}

void quilt_set(struct quilt *quilt, int tile, const uint32_t *square, ptrdiff_t stride)
{
    ptrdiff_t width = quilt->picture.stride, columns = width / PICTURE_TILE;
    uint32_t *row = quilt->pixels + (tile / columns * width + tile % columns) * PICTURE_TILE;
    for (int y = 0; y < PICTURE_TILE; y++)
        memcpy(row + y * width, square + y * stride, PICTURE_TILE * sizeof *row);
}
