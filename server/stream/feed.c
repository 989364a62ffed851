#include "stream/feed.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static int count_cells(const struct feed *feed)
{
    return feed->columns * FEED_CELLS_A_TILE * feed->cell_rows;
}

struct feed *feed_create(uint32_t sheet, int width, int height, bool moves_everywhere)
{
    struct feed *feed = memory_new(1, sizeof *feed);
    feed->sheet = sheet;
    feed->width = width;
    feed->height = height;
    feed->columns = picture_tiles_along(width);
    feed->rows = picture_tiles_along(height);
    feed->unshaded = feed->columns * feed->rows;
    feed->moves_everywhere = moves_everywhere;
    feed->pixels = memory_new(feed->columns * feed->rows, sizeof(uint32_t[PICTURE_TILE][PICTURE_TILE]));
    feed->tiles = memory_new(feed->columns * feed->rows, sizeof *feed->tiles);
    feed->cell_rows = feed->rows * FEED_CELLS_A_TILE;
    feed->drifts = memory_new(count_cells(feed), sizeof *feed->drifts);
    for (int quality = 0; quality < JPEG_CELL_QUALITIES && !moves_everywhere; quality++)
        feed->editions[quality] = memory_new(count_cells(feed), sizeof *feed->editions[quality]);
    return feed;
}

void feed_destroy(struct feed *feed)
{
    for (int tile = 0; tile < feed->columns * feed->rows; tile++)
        buffer_free(&feed->tiles[tile].png.chunk);
    for (int quality = 0; quality < JPEG_CELL_QUALITIES && feed->editions[quality]; quality++) {
        for (int cell = 0; cell < count_cells(feed); cell++)
            jpeg_cell_free(&feed->editions[quality][cell].coded);
        free(feed->editions[quality]);
    }
    for (int rung = 0; rung < FEED_RUNGS; rung++)
        buffer_free(&feed->wholes[rung].file);
    buffer_free(&feed->thumbnail);
    free(feed->drifts);
    free(feed->tiles);
    free(feed->pixels);
    free(feed);
}

static ptrdiff_t stride_of(const struct feed *feed)
{
    return feed->columns * PICTURE_TILE;
}

static uint32_t *corner_of(const struct feed *feed, int cell)
{
    return feed->pixels +
           (cell % feed->cell_rows * stride_of(feed) + cell / feed->cell_rows) * JPEG_CELL_SIDE;
}

int feed_first_cell(const struct feed *feed, int tile)
{
    return (tile % feed->columns * feed->cell_rows + tile / feed->columns) * FEED_CELLS_A_TILE;
}

// Returns the squared change. Written so that compilers vectorise it.
static uint32_t replace_cell(uint32_t *restrict own, ptrdiff_t stride, const uint32_t *restrict fresh)
{
    uint32_t before[JPEG_CELL_SIDE][JPEG_CELL_SIDE], after[JPEG_CELL_SIDE][JPEG_CELL_SIDE];
    for (int y = 0; y < JPEG_CELL_SIDE; y++, own += stride, fresh += PICTURE_TILE) {
        memcpy(before[y], own, sizeof before[y]);
        for (int x = 0; x < JPEG_CELL_SIDE; x++)
            own[x] = after[y][x] = fresh[x] & 0xffffff;
    }
    int32_t change = 0;
    for (size_t i = 0; i < sizeof before; i++) {
        int16_t difference = (int16_t)(((const uint8_t *)after)[i] - ((const uint8_t *)before)[i]);
        change += difference * difference;
    }
    return change;
}

// A change of under a level shows as that share of the samples moving by one, so its root would overstate it.
static uint32_t drift_of(uint32_t squared_change)
{
    float mean = (float)squared_change / (JPEG_CELL_SIDE * JPEG_CELL_SIDE * 3);
    return (uint32_t)(FEED_DRIFT_A_LEVEL * (mean < 1 ? mean : sqrtf(mean)) + 0.9f);
}

// Returns whether anything changed.
static bool replace_tile(struct feed *feed, int tile, const uint32_t *fresh)
{
    bool first = feed->tiles[tile].version == 0, changed = first;
    for (int y = 0; y < FEED_CELLS_A_TILE; y++) {
        for (int x = 0; x < FEED_CELLS_A_TILE; x++) {
            int cell = feed_first_cell(feed, tile) + x * feed->cell_rows + y;
            uint32_t change = replace_cell(corner_of(feed, cell), stride_of(feed),
                                           fresh + (y * PICTURE_TILE + x) * JPEG_CELL_SIDE);
            feed->drifts[cell] += first + drift_of(change);
            changed |= change > 0;
        }
    }
    return changed;
}

void feed_take_frame(struct feed *feed, const struct frame *frame, int64_t now_us)
{
    feed->tick = frame->tick;
    const uint32_t *fresh = frame->pixels;
    bool changed = false;
    for (int index = 0; index < frame->tile_count; index++) {
        struct feed_tile *tile = &feed->tiles[index];
        tile->stale = frame->stale[index];
        if (!frame->shaded[index])
            continue;
        if (replace_tile(feed, index, fresh)) {
            feed->unshaded -= tile->version++ == 0;
            tile->changed_us = feed->changed_us = now_us;
            buffer_free(&tile->png.chunk);
            changed = true;
        }
        fresh += PICTURE_TILE * PICTURE_TILE;
    }
    feed->version += changed;
}

struct picture feed_picture(const struct feed *feed)
{
    return (struct picture){feed->pixels, feed->width, feed->height, stride_of(feed)};
}

void feed_encode_cell(struct feed *feed, int cell, int quality)
{
    struct edition *edition = &feed->editions[quality][cell];
    jpeg_cell_encode(&edition->coded, corner_of(feed, cell), stride_of(feed), quality);
    edition->drift = feed->drifts[cell];
    feed->encoded_pixels += JPEG_CELL_SIDE * JPEG_CELL_SIDE;
}

const struct png_tile *feed_encode_tile(struct feed *feed, int tile)
{
    struct png_tile *png = &feed->tiles[tile].png;
    if (png->chunk.size == 0) {
        png_tile_encode(png, corner_of(feed, feed_first_cell(feed, tile)), stride_of(feed));
        feed->encoded_pixels += PICTURE_TILE * PICTURE_TILE;
    }
    return png;
}
