#include "history/tile_picture.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct tile_picture *tile_picture_create(int width, int height)
{
    int columns = picture_tiles_along(width), count = columns * picture_tiles_along(height);
    struct tile_picture *tiles =
        memory_new(1, sizeof *tiles + count * sizeof(uint32_t[PICTURE_TILE][PICTURE_TILE]));
    tiles->picture = (struct picture){tiles->pixels, width, height, columns * PICTURE_TILE};
    tiles->tile_count = count;
    return tiles;
}

void tile_picture_destroy(struct tile_picture *tiles)
{
    free(tiles);
}

void tile_picture_set(struct tile_picture *tiles, int tile, const uint32_t *square, ptrdiff_t stride)
{
    ptrdiff_t width = tiles->picture.stride, columns = width / PICTURE_TILE;
    uint32_t *row = tiles->pixels + (tile / columns * width + tile % columns) * PICTURE_TILE;
    for (int y = 0; y < PICTURE_TILE; y++)
        memcpy(row + y * width, square + y * stride, PICTURE_TILE * sizeof *row);
}
