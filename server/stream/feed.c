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

// The vectors are explicit, because the sanitizers keep compilers from making them.
typedef uint32_t four_pixels __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint16_t eight_halves __attribute__((vector_size(16)));

// Returns the squared change.
static uint32_t replace_cell(uint32_t *restrict pixels, ptrdiff_t stride, const uint32_t *restrict fresh)
{
    four_pixels change = {0};
    for (int y = 0; y < FEED_CELL_SIDE; y++) {
        four_pixels *row = (four_pixels *)(pixels + y * stride);
        const four_pixels *fresh_row = (const four_pixels *)(fresh + y * PICTURE_TILE);
        for (int i = 0; i < FEED_CELL_SIDE / 4; i++) {
            eight_halves before = (eight_halves)row[i];
            eight_halves after = (eight_halves)(row[i] = fresh_row[i] & 0xffffff);
            // A negative difference wraps round, but its square is right.
            eight_halves red_blue = (after & 0xff) - (before & 0xff), green = (after >> 8) - (before >> 8);
            four_pixels squares = (four_pixels)(red_blue * red_blue);
            change += (squares & 0xffff) + (squares >> 16) + (four_pixels)(green * green);
        }
    }
    return change[0] + change[1] + change[2] + change[3];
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
