#include "stream/feed.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static const struct {
    int shrink, quality;
} JPEG_OF[GRADE_COUNT] = {
    [GRADE_FINE] = {0, 90}, // keeps the paper's tooth, so that refining a tile is hard to see
    [GRADE_PLAIN] = {0, 70},
    [GRADE_HALF] = {1, 70},
    [GRADE_QUARTER] = {2, 70},
};

struct feed *feed_create(uint32_t sheet, int width, int height, bool moves_everywhere)
{
    struct feed *feed = memory_new(1, sizeof *feed);
    feed->sheet = sheet;
    feed->width = width;
    feed->height = height;
    feed->columns = picture_tiles_along(width);
    feed->rows = picture_tiles_along(height);
    feed->moves_everywhere = moves_everywhere;
    feed->pixels = memory_new(feed->columns * feed->rows, sizeof(uint32_t[PICTURE_TILE][PICTURE_TILE]));
    feed->tiles = memory_new(feed->columns * feed->rows, sizeof *feed->tiles);
    return feed;
}

static void forget(struct buffer encoded[GRADE_COUNT])
{
    for (int grade = 0; grade < GRADE_COUNT; grade++)
        buffer_free(&encoded[grade]);
}

void feed_destroy(struct feed *feed)
{
    for (int tile = 0; tile < feed->columns * feed->rows; tile++)
        forget(feed->tiles[tile].encoded);
    forget(feed->whole);
    free(feed->tiles);
    free(feed->pixels);
    free(feed);
}

static ptrdiff_t stride_of(const struct feed *feed)
{
    return feed->columns * PICTURE_TILE;
}

static uint32_t *corner_of(const struct feed *feed, int tile)
{
    return feed->pixels + (tile / feed->columns * stride_of(feed) + tile % feed->columns) * PICTURE_TILE;
}

// Returns the squared change. Written so that compilers vectorise it.
static uint32_t replace_row(uint32_t *restrict row, const uint32_t *restrict fresh)
{
    uint32_t opaque[PICTURE_TILE];
    for (int x = 0; x < PICTURE_TILE; x++)
        opaque[x] = fresh[x] & 0xffffff;
    const uint8_t *before = (const uint8_t *)row, *after = (const uint8_t *)opaque;
    int32_t change = 0;
    for (size_t i = 0; i < sizeof opaque; i++) {
        int16_t difference = (int16_t)(after[i] - before[i]);
        change += difference * difference;
    }
    memcpy(row, opaque, sizeof opaque);
    return change;
}

void feed_take_frame(struct feed *feed, const struct frame *frame, int64_t now_us)
{
    feed->tick = frame->tick;
    const uint32_t *fresh = frame->pixels;
    for (int index = 0; index < frame->tile_count; index++) {
        struct feed_tile *tile = &feed->tiles[index];
        tile->stale = frame->stale[index];
        if (!frame->shaded[index])
            continue;
        uint32_t change = tile->drift == 0, *row = corner_of(feed, index);
        for (int y = 0; y < PICTURE_TILE; y++, fresh += PICTURE_TILE, row += stride_of(feed))
            change += replace_row(row, fresh);
        if (change > 0) {
            tile->drift += change;
            tile->changed_us = feed->changed_us = now_us;
            forget(tile->encoded);
            forget(feed->whole);
        }
    }
}

static const struct buffer *encode(struct jpeg_writer *writer, struct picture picture, enum grade grade,
                                   struct buffer *file)
{
    if (file->size == 0 && grade == GRADE_EXACT)
        image_write_png(picture, true, file);
    else if (file->size == 0)
        jpeg_write(writer, picture, JPEG_OF[grade].shrink, JPEG_OF[grade].quality, file);
    return file;
}

const struct buffer *feed_encode_tile(struct feed *feed, struct jpeg_writer *writer, int tile,
                                      enum grade grade)
{
    struct picture picture = {corner_of(feed, tile), PICTURE_TILE, PICTURE_TILE, stride_of(feed)};
    return encode(writer, picture, grade, &feed->tiles[tile].encoded[grade]);
}

const struct buffer *feed_encode_whole(struct feed *feed, struct jpeg_writer *writer, enum grade grade)
{
    struct picture picture = {feed->pixels, feed->width, feed->height, stride_of(feed)};
    return encode(writer, picture, grade, &feed->whole[grade]);
}
