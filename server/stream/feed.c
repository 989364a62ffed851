#include "stream/feed.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct feed_attachment {
    const void *key;
    void *data;
    void (*destroy)(void *data);
    struct feed_attachment *next;
};

struct feed *feed_create(uint32_t sheet, int width, int height, const struct sheet_traits *traits)
{
    struct feed *feed = memory_new(1, sizeof *feed);
    feed->sheet = sheet;
    feed->width = width;
    feed->height = height;
    feed->columns = picture_tiles_along(width);
    feed->rows = picture_tiles_along(height);
    feed->unshaded = feed->columns * feed->rows;
    feed->traits = traits;
    feed->cell_rows = feed->rows * FEED_CELLS_ALONG_TILE;
    feed->cell_count = feed->columns * FEED_CELLS_ALONG_TILE * feed->cell_rows;
    return feed;
}

void feed_allocate(struct feed *feed)
{
    if (feed->pixels)
        return;
    feed->pixels = memory_new(feed->columns * feed->rows, sizeof(uint32_t[PICTURE_TILE][PICTURE_TILE]));
    feed->tiles = memory_new(feed->columns * feed->rows, sizeof *feed->tiles);
    feed->change_sums = memory_new(feed->cell_count, sizeof *feed->change_sums);
}

void feed_release(struct feed *feed)
{
    while (feed->attachments) {
        struct feed_attachment *attachment = feed->attachments;
        feed->attachments = attachment->next;
        attachment->destroy(attachment->data);
        free(attachment);
    }
    free(atomic_exchange(&feed->spare_pixels, NULL));
    free(feed->change_sums);
    free(feed->tiles);
    free(feed->pixels);
    feed->change_sums = feed->pixels = NULL;
    feed->tiles = NULL;
    feed->unshaded = feed->columns * feed->rows;
}

void feed_destroy(struct feed *feed)
{
    feed_release(feed);
    buffer_free(&feed->thumbnail);
    free(feed);
}

ptrdiff_t feed_stride(const struct feed *feed)
{
    return feed->columns * PICTURE_TILE;
}

uint32_t *feed_cell_pixels(const struct feed *feed, int cell)
{
    return feed->pixels +
           (cell % feed->cell_rows * feed_stride(feed) + cell / feed->cell_rows) * FEED_CELL_SIDE;
}

int feed_first_cell(const struct feed *feed, int tile)
{
    return (tile % feed->columns * feed->cell_rows + tile / feed->columns) * FEED_CELLS_ALONG_TILE;
}

// Returns the squared change. Written so that compilers vectorise it.
static uint32_t replace_cell(uint32_t *restrict pixels, ptrdiff_t stride, const uint32_t *restrict fresh)
{
    uint32_t before[FEED_CELL_SIDE][FEED_CELL_SIDE], after[FEED_CELL_SIDE][FEED_CELL_SIDE];
    for (int y = 0; y < FEED_CELL_SIDE; y++, pixels += stride, fresh += PICTURE_TILE) {
        memcpy(before[y], pixels, sizeof before[y]);
        for (int x = 0; x < FEED_CELL_SIDE; x++)
            pixels[x] = after[y][x] = fresh[x] & 0xffffff;
    }
    int32_t change = 0;
    for (size_t i = 0; i < sizeof before; i++) {
        int16_t difference = (int16_t)(((const uint8_t *)after)[i] - ((const uint8_t *)before)[i]);
        change += difference * difference;
    }
    return change;
}

// A change of less than one level shows as that fraction of the values moving by one, which the root would
// overstate. So below 1 the mean square is used as it is.
static uint32_t rms_change(uint32_t squared_change)
{
    float mean = (float)squared_change / (FEED_CELL_SIDE * FEED_CELL_SIDE * 3);
    return (uint32_t)(FEED_CHANGE_PER_LEVEL * (mean < 1 ? mean : sqrtf(mean)) + 0.9f);
}

// Returns whether anything changed.
static bool replace_tile(struct feed *feed, int tile, const uint32_t *fresh)
{
    bool first = feed->tiles[tile].version == 0, changed = first;
    for (int y = 0; y < FEED_CELLS_ALONG_TILE; y++) {
        for (int x = 0; x < FEED_CELLS_ALONG_TILE; x++) {
            int cell = feed_first_cell(feed, tile) + x * feed->cell_rows + y;
            uint32_t change = replace_cell(feed_cell_pixels(feed, cell), feed_stride(feed),
                                           fresh + (y * PICTURE_TILE + x) * FEED_CELL_SIDE);
            feed->change_sums[cell] += first + rms_change(change);
            changed |= change > 0;
        }
    }
    return changed;
}

bool feed_take_part(struct feed *feed, struct frame_reader *reader, int max_tiles, int64_t now_us)
{
    const struct frame *frame = reader->frame;
    feed_allocate(feed);
    feed->tick = frame->tick;
    bool changed = false;
    for (int last = reader->taken + max_tiles;
         reader->next_tile < frame->tile_count && reader->taken < last;) {
        int index = reader->next_tile++;
        struct feed_tile *tile = &feed->tiles[index];
        tile->stale = frame->stale[index];
        if (frame->shaded[index] &&
            replace_tile(feed, index,
                         frame->pixels + (size_t)reader->taken++ * PICTURE_TILE * PICTURE_TILE)) {
            feed->unshaded -= tile->version++ == 0;
            tile->changed_us = feed->changed_us = now_us;
            changed = true;
        }
    }
    feed->version += changed;
    if (changed && !frame->is_extra) {
        feed->regular_version++;
        feed->frame_gap_ticks = feed->tick - feed->changed_tick;
        feed->changed_tick = feed->tick;
    }
    return reader->next_tile == frame->tile_count;
}

struct picture feed_picture(const struct feed *feed)
{
    return (struct picture){feed->pixels, feed->width, feed->height, feed_stride(feed)};
}

void feed_attach(struct feed *feed, const void *key, void *data, void (*destroy)(void *data))
{
    struct feed_attachment attachment = {key, data, destroy, feed->attachments};
    feed->attachments = memory_copy(&attachment, sizeof attachment);
}

void *feed_find_attachment(const struct feed *feed, const void *key)
{
    for (const struct feed_attachment *attachment = feed->attachments; attachment;
         attachment = attachment->next)
        if (attachment->key == key)
            return attachment->data;
    return NULL;
}
