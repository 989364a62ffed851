// What a sheet looks like, and the tiles in which its changes are tracked and sent.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { PICTURE_TILE = 64 }; // pixels a side; the last column and row may be cut short

// A view of pixels that someone else owns: 0x??BBGGRR in sRGB, the top byte meaning nothing.
struct picture {
    const uint32_t *pixels;
    int width, height;
    ptrdiff_t stride; // pixels from one row to the next
};

// What lies behind the paint in a saved picture. On a transparent one, a pixel's top byte is its alpha, by
// which its colour has not been multiplied.
enum background { BACKGROUND_PAPER, BACKGROUND_WHITE, BACKGROUND_TRANSPARENT };

// Tiles are numbered rows first. A set of tiles is one byte for each, nonzero for a member.
static inline int picture_tiles_along(int pixels)
{
    return (pixels + PICTURE_TILE - 1) / PICTURE_TILE;
}

// A view of a rectangle within the picture.
static inline struct picture picture_crop(struct picture picture, int x, int y, int width, int height)
{
    return (struct picture){picture.pixels + y * picture.stride + x, width, height, picture.stride};
}
