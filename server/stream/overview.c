#include "stream/overview.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"

enum { FEW_SHEETS = 9, LARGE_WIDTH = 640, SMALL_WIDTH = 480, QUALITY = 80 };
static const int64_t GAP_US = 500 * US_PER_MS;

struct glance {
    struct feed *feed;
    int64_t made_us; // of the thumbnail that the viewer has; 0 for none
};

void overview_add(struct overview *overview, struct feed *feed)
{
    overview->glances = memory_resize(overview->glances, (overview->count + 1) * sizeof *overview->glances);
    overview->glances[overview->count++] = (struct glance){feed, 0};
}

void overview_remove(struct overview *overview, const struct feed *feed)
{
    for (int i = 0; i < overview->count; i++)
        if (overview->glances[i].feed == feed)
            overview->glances[i] = overview->glances[--overview->count];
}

void overview_clear(struct overview *overview)
{
    free(overview->glances);
    *overview = (struct overview){0};
}

static int64_t renewal_us(const struct feed *feed)
{
    if (feed->unshaded > 0 || feed->changed_us < feed->thumbnail_us)
        return CLOCK_NEVER;
    return feed->thumbnail_us + GAP_US;
}

static int64_t due_us(const struct glance *glance)
{
    return glance->made_us != glance->feed->thumbnail_us ? 0 : renewal_us(glance->feed);
}

int64_t overview_due_us(const struct overview *overview)
{
    int64_t first_us = CLOCK_NEVER;
    for (int i = 0; i < overview->count; i++)
        first_us = clock_earlier(first_us, due_us(&overview->glances[i]));
    return first_us;
}

static void renew(struct feed *feed, struct jpeg_writer *writer, int most_width, int64_t now_us)
{
    int shrink = 0;
    while (feed->width >> shrink > most_width)
        shrink++;
    feed->thumbnail.size = 0;
    feed->thumbnail_us = now_us;
    jpeg_write_subsampled(writer, feed_picture(feed), shrink, QUALITY, &feed->thumbnail);
    feed->encoded_pixels += feed->width * feed->height >> 2 * shrink;
}

const struct feed *overview_take_turn(struct overview *overview, struct jpeg_writer *writer, int64_t now_us)
{
    struct glance *glance;
    do {
        overview->next = (overview->next + 1) % overview->count;
        glance = &overview->glances[overview->next];
    } while (due_us(glance) > now_us);
    if (renewal_us(glance->feed) <= now_us)
        renew(glance->feed, writer, overview->count <= FEW_SHEETS ? LARGE_WIDTH : SMALL_WIDTH, now_us);
    glance->made_us = glance->feed->thumbnail_us;
    return glance->feed;
}
