#include "stream/overview.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "codec/jpeg.h"

enum { FEW_SHEETS = 9, LARGE_WIDTH = 640, SMALL_WIDTH = 480, QUALITY = 80 };
static const int64_t REFRESH_US = 500 * US_PER_MS;

struct overview_entry {
    struct feed *feed;
    int64_t thumbnail_us; // when the viewer's copy was made; 0 if it has none
};

void overview_add(struct overview *overview, struct feed *feed)
{
    if (!overview->writer)
        overview->writer = jpeg_writer_create();
    overview->entries = memory_resize(overview->entries, (overview->count + 1) * sizeof *overview->entries);
    overview->entries[overview->count++] = (struct overview_entry){feed, 0};
}

void overview_remove(struct overview *overview, const struct feed *feed)
{
    for (int i = 0; i < overview->count; i++)
        if (overview->entries[i].feed == feed)
            overview->entries[i] = overview->entries[--overview->count];
}

void overview_clear(struct overview *overview)
{
    if (overview->writer)
        jpeg_writer_destroy(overview->writer);
    free(overview->entries);
    *overview = (struct overview){0};
}

static int64_t refresh_due_us(const struct feed *feed)
{
    if (feed->unshaded > 0 || feed->changed_us < feed->thumbnail_us)
        return CLOCK_NEVER;
    return feed->thumbnail_us + REFRESH_US;
}

static int64_t due_us(const struct overview_entry *entry)
{
    return entry->thumbnail_us != entry->feed->thumbnail_us ? 0 : refresh_due_us(entry->feed);
}

int64_t overview_due_us(const struct overview *overview)
{
    int64_t first_us = CLOCK_NEVER;
    for (int i = 0; i < overview->count; i++)
        first_us = clock_earlier(first_us, due_us(&overview->entries[i]));
    return first_us;
}

int overview_write_thumbnail(struct jpeg_writer *writer, struct picture picture, int sheet_count,
                             struct buffer *jpeg)
{
    int max_width = sheet_count <= FEW_SHEETS ? LARGE_WIDTH : SMALL_WIDTH, halvings = 0;
    while (picture.width >> halvings > max_width)
        halvings++;
    jpeg_write_subsampled(writer, picture, halvings, QUALITY, jpeg);
    return picture.width * picture.height >> 2 * halvings;
}

static void refresh_thumbnail(const struct overview *overview, struct feed *feed, int64_t now_us)
{
    feed->thumbnail.size = 0;
    feed->thumbnail_us = now_us;
    feed->encoded_pixels +=
        overview_write_thumbnail(overview->writer, feed_picture(feed), overview->count, &feed->thumbnail);
}

const struct feed *overview_next(struct overview *overview, int64_t now_us)
{
    struct overview_entry *entry;
    do {
        overview->next = (overview->next + 1) % overview->count;
        entry = &overview->entries[overview->next];
    } while (due_us(entry) > now_us);
    if (refresh_due_us(entry->feed) <= now_us)
        refresh_thumbnail(overview, entry->feed, now_us);
    entry->thumbnail_us = entry->feed->thumbnail_us;
    return entry->feed;
}
