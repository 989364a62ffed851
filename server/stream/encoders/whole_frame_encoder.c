// The lossy encoder for sheets that move everywhere, such as waves. It sends each frame as one JPEG at an
// even rate, so that a picture never mixes ticks. A frame is encoded at most once at each of a few levels of
// size and quality, and a viewer gets the best level that fits its rate.
#include "stream/encoders/whole_frame_encoder.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"
#include "codec/jpeg.h"
#include "stream/update.h"

enum { LEVEL_COUNT = 10, FIRST_REMOTE_LEVEL = 1 };
enum { HALF_RATE_TICKS = 4 }; // between the frames of a viewer who skips every other

// Best first. Smooth slopes soon show JPEG's blocks, the more so when stretched, so small sizes keep a high
// quality.
static const struct {
    int divisor, quality;
    double cost; // its usual bytes, relative to the second level's
} LEVELS[LEVEL_COUNT] = {{1, 93, 1.55}, {1, 85, 1},    {1, 70, 0.67}, {2, 88, 0.41},  {2, 75, 0.28},
                         {2, 58, 0.21}, {3, 76, 0.16}, {4, 78, 0.11}, {6, 80, 0.065}, {8, 75, 0.038}};

static const double FRAME_S = 1.0 / 30;            // between a feed's regular frames
static const double HALF_RATE_BYTES_PER_S = 500e3; // below 4 Mbit/s every other frame is skipped
static const int64_t MAX_SKIP_US = 90 * US_PER_MS; // a skipped frame goes after all if none follows this soon
static const double STILL_BUDGET_S = 0.3;          // how much of the link's time that copy may take
static const double HEADROOM = 0.9;                // keeps a viewer from flipping between two levels

// The shared state.
struct frame_cache {
    struct jpeg_writer *writer;
    struct buffer files[LEVEL_COUNT];
    uint32_t versions[LEVEL_COUNT]; // of the feed, in each file
};

// The viewer state.
struct frame_viewer {
    uint32_t version, regular_version; // of the feed, in the last frame sent
    int64_t sent_us;
    int level;      // to try first for the next frame
    bool sharpened; // the last frame was a sharper copy of the one before
};

static bool accepts(const struct feed *feed, const struct view *view)
{
    (void)view;
    return feed->traits->encoder == SHEET_ENCODER_WHOLE_FRAME;
}

static void *create_shared(const struct feed *feed)
{
    (void)feed;
    struct frame_cache *cache = memory_new(1, sizeof *cache);
    cache->writer = jpeg_writer_create();
    return cache;
}

static void destroy_shared(void *shared)
{
    struct frame_cache *cache = shared;
    for (int level = 0; level < LEVEL_COUNT; level++)
        buffer_free(&cache->files[level]);
    jpeg_writer_destroy(cache->writer);
    free(cache);
}

static void *create_state(const struct feed *feed)
{
    (void)feed;
    struct frame_viewer *viewer = memory_new(1, sizeof *viewer);
    viewer->level = LEVEL_COUNT / 2;
    return viewer;
}

// 1 for every frame, 2 for every other.
static uint32_t frame_step(const struct encoder_input *input)
{
    return input->view->full_rate || input->rate->bytes_per_s >= HALF_RATE_BYTES_PER_S ? 1 : 2;
}

// Viewers who skip frames all skip the same ones, which then need not be encoded for them.
static int64_t next_frame_us(const struct frame_viewer *viewer, const struct encoder_input *input)
{
    const struct feed *feed = input->feed;
    if (feed->unshaded > 0)
        return CLOCK_NEVER;
    if (viewer->version == feed->version)
        return viewer->sharpened ? CLOCK_NEVER : feed->changed_us + WHOLE_FRAME_STILL_US;
    bool spaced = feed->frame_gap_ticks >= HALF_RATE_TICKS; // as when a busy server makes fewer frames
    bool is_due = viewer->regular_version != feed->regular_version &&
                  (spaced || feed->regular_version % frame_step(input) == 0);
    return is_due || input->view->is_local ? 0 : viewer->sent_us + MAX_SKIP_US;
}

static int64_t due_us(const void *state, const struct encoder_input *input)
{
    return MAX(next_frame_us(state, input), rate_control_ready_us(input->rate));
}

// The feed's newest frame at that level. The bytes stay the cache's.
static struct buffer encode_level(struct frame_cache *cache, struct feed *feed, int level)
{
    struct buffer *file = &cache->files[level];
    if (cache->versions[level] == feed->version)
        return *file;
    int divisor = LEVELS[level].divisor;
    struct picture picture = feed_picture(feed);
    if (divisor % 3 == 0)
        picture = jpeg_shrink_by_three(cache->writer, picture);
    file->size = 0;
    jpeg_write_subsampled(cache->writer, picture, __builtin_ctz(divisor), LEVELS[level].quality, file);
    cache->versions[level] = feed->version;
    feed->encoded_pixels += feed->width * feed->height / (divisor * divisor);
    return *file;
}

// Pixels that the screen cannot show are not worth their bytes while they move.
static int best_useful_level(const struct view *view)
{
    int level = view->is_local ? 0 : FIRST_REMOTE_LEVEL;
    for (int next = level + 1; next < LEVEL_COUNT && LEVELS[next].divisor * view->scale <= 1.25; next++)
        if (LEVELS[next].divisor > LEVELS[level].divisor)
            level = next;
    return level;
}

// Frames keep their own schedule, so each is sized from the viewer's rate and not from the update's budget.
static struct encoder_result encode(void *shared, void *state, const struct encoder_input *input,
                                    size_t budget, int64_t now_us, struct buffer *update)
{
    (void)budget;
    struct frame_viewer *viewer = state;
    struct feed *feed = input->feed;
    bool still = viewer->version == feed->version;
    if (due_us(viewer, input) > now_us)
        return (struct encoder_result){.held_back = !still};

    int best = best_useful_level(input->view), level = still ? best : MAX(viewer->level, best);
    double frame_s = input->view->is_local ? FRAME_S / 2 : FRAME_S * frame_step(input);
    double max_bytes = input->rate->bytes_per_s * (still ? STILL_BUDGET_S : frame_s);
    while (level < LEVEL_COUNT - 1 && (double)encode_level(shared, feed, level).size > max_bytes)
        level++;
    struct buffer file = encode_level(shared, feed, level);
    update_add_whole_picture(update, UPDATE_CODEC_JPEG, feed->width, feed->height, file);

    bool better_fits = level > best && (double)file.size * LEVELS[level - 1].cost / LEVELS[level].cost <=
                                           HEADROOM * max_bytes;
    *viewer = (struct frame_viewer){feed->version, feed->regular_version, now_us,
                                    still ? viewer->level : level - better_fits, still};
    return (struct encoder_result){.wanted_more = level > best || frame_step(input) > 1, .whole_frame = true};
}

bool whole_frame_was_moving(const void *state)
{
    const struct frame_viewer *viewer = state;
    return viewer->version != 0 && !viewer->sharpened;
}

bool whole_frame_has_newest(const void *state, const struct feed *feed)
{
    return ((const struct frame_viewer *)state)->version == feed->version;
}

void whole_frame_note_sent(void *state, const struct feed *feed, int64_t now_us)
{
    struct frame_viewer *viewer = state;
    *viewer = (struct frame_viewer){feed->version, feed->regular_version, now_us, viewer->level, false};
}

const struct encoder WHOLE_FRAME_ENCODER = {
    .role = ENCODER_LOSSY,
    .accepts = accepts,
    .create_shared = create_shared,
    .destroy_shared = destroy_shared,
    .create_state = create_state,
    .destroy_state = free,
    .encode = encode,
    .due_us = due_us,
};
