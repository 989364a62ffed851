#include "stream/frame.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct frame *frame_create(int tile_count, uint32_t tick)
{
    struct frame *frame = memory_new(1, sizeof *frame);
    *frame = (struct frame){tick, tile_count, memory_new(tile_count, 1), memory_new(tile_count, 1), NULL,
                            {0},  false};
    return frame;
}

static void copy_padded_tile(struct picture picture, int left, int top, uint32_t *tile_pixels)
{
    int width = picture.width - left < PICTURE_TILE ? picture.width - left : PICTURE_TILE;
    for (int y = top; y < top + PICTURE_TILE; y++, tile_pixels += PICTURE_TILE) {
        int row = y < picture.height ? y : picture.height - 1;
        memcpy(tile_pixels, picture.pixels + row * picture.stride + left, width * sizeof *tile_pixels);
        for (int x = width; x < PICTURE_TILE; x++)
            tile_pixels[x] = tile_pixels[width - 1];
    }
}

void frame_copy_pixels(struct frame *frame, struct picture picture)
{
    size_t count = 0;
    for (int tile = 0; tile < frame->tile_count; tile++)
        count += frame->shaded[tile] != 0;
    uint32_t *tile_pixels = frame->pixels =
        memory_resize(frame->pixels, count * PICTURE_TILE * PICTURE_TILE * sizeof *tile_pixels);

    int columns = picture_tiles_along(picture.width);
    for (int tile = 0; tile < frame->tile_count; tile++) {
        if (frame->shaded[tile]) {
            copy_padded_tile(picture, tile % columns * PICTURE_TILE, tile / columns * PICTURE_TILE,
                             tile_pixels);
            tile_pixels += PICTURE_TILE * PICTURE_TILE;
        }
    }
}

struct frame *frame_shade(struct frame *frame, struct sheet *sheet)
{
    struct picture picture;
    sheet_shade(sheet, frame->shaded);
    if (!sheet_collect(sheet, true, &picture)) {
        frame_destroy(frame);
        return NULL;
    }
    frame_copy_pixels(frame, picture);
    return frame;
}

void frame_destroy(struct frame *frame)
{
    free(frame->shaded);
    free(frame->stale);
    free(frame->pixels);
    buffer_free(&frame->strokes);
    free(frame);
}

static int clamp_to_picture(double tiles, int pixels)
{
    return (int)fmin(fmax(tiles, 0), picture_tiles_along(pixels));
}

struct tile_span tile_span_of(double left, double top, double right, double bottom, int width, int height)
{
    return (struct tile_span){clamp_to_picture(floor(left / PICTURE_TILE), width),
                              clamp_to_picture(floor(top / PICTURE_TILE), height),
                              clamp_to_picture(ceil(right / PICTURE_TILE), width),
                              clamp_to_picture(ceil(bottom / PICTURE_TILE), height)};
}

void tile_span_add_to_set(struct tile_span span, uint8_t *tiles, int columns)
{
    for (int row = span.top; row < span.bottom && span.right > span.left; row++)
        memset(tiles + row * columns + span.left, 1, span.right - span.left);
}
