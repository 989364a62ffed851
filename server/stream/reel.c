#include "stream/reel.h"

#include "base/clock.h"
#include "stream/update.h"

// Smooth slopes show blocks soon, and more so when stretched. So the smaller sizes keep their quality high.
static const struct {
    int divisor, quality;
    double cost; // its usual bytes, against the first
} RUNGS[FEED_RUNGS] = {{1, 85, 1},    {1, 70, 0.67}, {2, 88, 0.41},  {2, 75, 0.28}, {2, 58, 0.21},
                       {3, 76, 0.16}, {4, 78, 0.11}, {6, 80, 0.065}, {8, 75, 0.038}};

static const double FRAME_S = 1.0 / 30;            // between a feed's frames
static const double HALF_RATE_BYTES_PER_S = 500e3; // below 4 Mbit/s every other frame is left out
static const int64_t PATIENCE_US = 90 * US_PER_MS; // for the frame after one that is left out
static const int64_t STILL_US = 200 * US_PER_MS;   // a frame that stays this long is sent again, sharper,
static const double STILL_S = 0.3;                 // in this much of the link's time
static const double HEADROOM = 0.9;                // against dithering between two rungs

static uint32_t stride_of(struct reel_wish wish)
{
    return wish.full_rate || wish.bytes_per_s >= HALF_RATE_BYTES_PER_S ? 1 : 2;
}

// Viewers who leave frames out all leave out the same ones.
int64_t reel_due_us(const struct reel *reel, const struct feed *feed, struct reel_wish wish)
{
    if (feed->unshaded > 0)
        return CLOCK_NEVER;
    if (reel->version == feed->version)
        return reel->still ? CLOCK_NEVER : feed->changed_us + STILL_US;
    return feed->version % stride_of(wish) == 0 ? 0 : reel->sent_us + PATIENCE_US;
}

static struct buffer encode(struct feed *feed, struct jpeg_writer *writer, int rung)
{
    struct buffer *file = &feed->wholes[rung].file;
    if (feed->wholes[rung].version == feed->version)
        return *file;
    int divisor = RUNGS[rung].divisor;
    struct picture picture = feed_picture(feed);
    if (divisor % 3 == 0)
        picture = jpeg_shrink_by_three(writer, picture);
    file->size = 0;
    jpeg_write_subsampled(writer, picture, __builtin_ctz(divisor), RUNGS[rung].quality, file);
    feed->wholes[rung].version = feed->version;
    feed->encoded_pixels += feed->width * feed->height / (divisor * divisor);
    return *file;
}

// Pixels that the screen cannot show are not worth their bytes while they move.
static int finest_useful(double scale)
{
    int rung = 0;
    for (int next = 1; next < FEED_RUNGS && RUNGS[next].divisor * scale <= 1.25; next++)
        if (RUNGS[next].divisor > RUNGS[rung].divisor)
            rung = next;
    return rung;
}

bool reel_add_frame(struct reel *reel, struct feed *feed, struct reel_wish wish, struct jpeg_writer *writer,
                    int64_t now_us, struct buffer *message)
{
    bool still = reel->version == feed->version;
    int finest = finest_useful(wish.scale), rung = reel->rung > finest && !still ? reel->rung : finest;
    double budget = wish.bytes_per_s * (still ? STILL_S : FRAME_S * stride_of(wish));
    while (rung < FEED_RUNGS - 1 && (double)encode(feed, writer, rung).size > budget)
        rung++;
    struct buffer file = encode(feed, writer, rung);
    update_add_whole_jpeg(message, feed->width, feed->height, file);
    bool climbs =
        rung > finest && (double)file.size * RUNGS[rung - 1].cost / RUNGS[rung].cost <= HEADROOM * budget;
    *reel = (struct reel){feed->version, now_us, still ? reel->rung : rung - climbs, still};
    return rung > finest || stride_of(wish) > 1;
}
