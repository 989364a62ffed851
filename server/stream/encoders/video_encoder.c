// The lossy encoder for pages that play video, on sheets that move everywhere. A viewer follows the best of a
// few shared streams that its link carries. While it follows none, and once the picture stands still, it gets
// the whole frame encoder's JPEG. So a slow viewer changes stream, and no stream changes for a viewer.
#include <stdlib.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "stream/encoders/video_stream.h"
#include "stream/encoders/whole_frame_encoder.h"
#include "stream/update.h"

enum { LEVEL_COUNT = 4, PRESENTER_LEVEL = 0, PUPIL_LEVEL = 1, NO_LEVEL = LEVEL_COUNT };
enum { MAX_PIXELS = 1280 * 720 }; // a larger picture is shrunk

// Best first.
static const struct {
    int divisor, kbit_per_s;
} LEVELS[LEVEL_COUNT] = {{1, 3600}, {1, 1100}, {1, 700}, {2, 260}};

static const double JOINING_HEADROOM = 1.08;        // of a viewer's rate over a stream's
static const double SPARE_RATE = 1.6;               // lets a viewer catch up after a pause or a key frame
static const int64_t SHORTAGE_US = 800 * US_PER_MS; // for which its rate may stay under its stream's
// After it has had to leave a stream, a viewer waits before it tries that one again, longer each time.
static const int64_t FIRST_WAIT_US = 3 * US_PER_S, LONGEST_WAIT_US = 60 * US_PER_S, WAIT_FACTOR = 4;

// The shared state.
struct video_streams {
    struct video_stream levels[LEVEL_COUNT];
};

// The viewer state.
struct video_viewer {
    struct encoder_instance jpeg;
    struct video_streams *streams;
    int level;           // of the stream that it follows
    uint32_t next_frame; // of that stream
    int coming_level;    // of the stream whose next key frame it waits for
    int64_t short_since_us;
    struct {
        int64_t until_us, length_us;
    } waits[LEVEL_COUNT];
};

static bool accepts(const struct feed *feed, const struct view *view)
{
    return view->plays_video && WHOLE_FRAME_ENCODER.accepts(feed, view);
}

static void *create_shared(const struct feed *feed)
{
    (void)feed;
    return memory_new(1, sizeof(struct video_streams));
}

static void *create_state(const struct feed *feed)
{
    (void)feed;
    struct video_viewer viewer = {.level = NO_LEVEL, .coming_level = NO_LEVEL, .short_since_us = CLOCK_NEVER};
    return memory_copy(&viewer, sizeof viewer);
}

// NULL for NO_LEVEL.
static struct video_stream *stream_at(const struct video_viewer *viewer, int level)
{
    return level == NO_LEVEL ? NULL : &viewer->streams->levels[level];
}

static void leave(struct video_viewer *viewer, int *level)
{
    if (*level != NO_LEVEL)
        video_stream_leave(stream_at(viewer, *level));
    *level = NO_LEVEL;
}

static void leave_all(struct video_viewer *viewer)
{
    leave(viewer, &viewer->level);
    leave(viewer, &viewer->coming_level);
}

static void destroy_state(void *state)
{
    struct video_viewer *viewer = state;
    leave_all(viewer);
    encoder_close(&viewer->jpeg);
    free(viewer);
}

// ---- Choosing a stream

static double bytes_per_s(int level)
{
    return LEVELS[level].kbit_per_s * BYTES_PER_KBIT;
}

static int best_level(const struct view *view)
{
    return view->full_rate ? PRESENTER_LEVEL : PUPIL_LEVEL;
}

static int divisor_of(const struct feed *feed, int level)
{
    int divisor = 1;
    while ((feed->width / divisor) * (feed->height / divisor) > MAX_PIXELS)
        divisor++;
    return divisor * LEVELS[level].divisor;
}

static void leave_if_behind(struct video_viewer *viewer, const struct rate_control *rate, int64_t now_us)
{
    const struct video_stream *stream = stream_at(viewer, viewer->level);
    if (!stream)
        return;
    double needed = bytes_per_s(viewer->level);
    viewer->short_since_us =
        rate->bytes_per_s < needed ? clock_earlier(viewer->short_since_us, now_us) : CLOCK_NEVER;
    if (!stream->failed && rate->max_bytes_per_s >= needed && now_us - viewer->short_since_us < SHORTAGE_US &&
        stream->frame_count - viewer->next_frame < VIDEO_KEPT_FRAMES)
        return;
    int64_t *wait_us = &viewer->waits[viewer->level].length_us,
            *until_us = &viewer->waits[viewer->level].until_us;
    bool again = *wait_us > 0 && now_us < *until_us + LONGEST_WAIT_US;
    *wait_us = again ? MIN(WAIT_FACTOR * *wait_us, LONGEST_WAIT_US) : FIRST_WAIT_US;
    *until_us = now_us + *wait_us;
    viewer->short_since_us = CLOCK_NEVER;
    leave_all(viewer);
}

static bool may_try(const struct video_viewer *viewer, const struct rate_control *rate, int level,
                    int64_t now_us)
{
    return rate->bytes_per_s >= JOINING_HEADROOM * bytes_per_s(level) &&
           now_us >= viewer->waits[level].until_us;
}

static void look_for_better(struct video_viewer *viewer, const struct encoder_input *input, int64_t now_us)
{
    if (viewer->coming_level != NO_LEVEL && !may_try(viewer, input->rate, viewer->coming_level, now_us))
        leave(viewer, &viewer->coming_level);
    for (int level = best_level(input->view); level < viewer->level && viewer->coming_level == NO_LEVEL;
         level++)
        if (may_try(viewer, input->rate, level, now_us) &&
            video_stream_join(stream_at(viewer, level), input->feed, divisor_of(input->feed, level),
                              LEVELS[level].kbit_per_s, input->video_budget))
            viewer->coming_level = level;
}

// A viewer who gets JPEG skips frames, and so may come a few after the key frame.
static bool has_fresh_key_frame(const struct video_stream *stream)
{
    enum { FRESH_FRAMES = 5 };
    return stream->frame_count > 0 && stream->frame_count - stream->key_frame <= FRESH_FRAMES;
}

// The viewer keeps what it has until the stream that it waits for has a key frame.
static void change_at_key_frame(struct video_viewer *viewer, struct feed *feed)
{
    struct video_stream *coming = stream_at(viewer, viewer->coming_level);
    if (!coming)
        return;
    if (!has_fresh_key_frame(coming))
        video_stream_request_key_frame(coming);
    video_stream_update(coming, feed);
    if (coming->failed)
        leave(viewer, &viewer->coming_level);
    if (viewer->coming_level == NO_LEVEL || !has_fresh_key_frame(coming))
        return;
    leave(viewer, &viewer->level);
    viewer->level = viewer->coming_level;
    viewer->next_frame = coming->key_frame;
    viewer->coming_level = NO_LEVEL;
}

// ---- Updates

static bool lacks_frame(const struct video_viewer *viewer, const struct feed *feed)
{
    const struct video_stream *stream = stream_at(viewer, viewer->level);
    return stream && !whole_frame_has_newest(viewer->jpeg.state, feed) &&
           (viewer->next_frame < stream->frame_count || stream->feed_version != feed->regular_version);
}

static int64_t due_us(const void *state, const struct encoder_input *input)
{
    const struct video_viewer *viewer = state;
    if (!viewer->jpeg.state || lacks_frame(viewer, input->feed))
        return rate_control_ready_us(input->rate);
    int64_t jpeg_us = WHOLE_FRAME_ENCODER.due_us(viewer->jpeg.state, input);
    return viewer->level == NO_LEVEL ? jpeg_us : MAX(jpeg_us, input->feed->changed_us + WHOLE_FRAME_STILL_US);
}

static void add_frames(struct video_viewer *viewer, struct feed *feed, int64_t now_us, struct buffer *update)
{
    struct video_stream *stream = stream_at(viewer, viewer->level);
    video_stream_update(stream, feed);
    for (const struct video_frame *frame; (frame = video_stream_frame(stream, viewer->next_frame));
         viewer->next_frame++)
        update_add_whole_picture(update, UPDATE_CODEC_H264, feed->width, feed->height, frame->fragment);
    whole_frame_note_sent(viewer->jpeg.state, feed, now_us);
}

static struct encoder_result encode(void *shared, void *state, const struct encoder_input *input,
                                    size_t budget, int64_t now_us, struct buffer *update)
{
    struct video_viewer *viewer = state;
    struct feed *feed = input->feed;
    viewer->streams = shared;
    encoder_open(&viewer->jpeg, &WHOLE_FRAME_ENCODER, feed);
    bool is_new = !whole_frame_has_newest(viewer->jpeg.state, feed);
    if (due_us(viewer, input) > now_us)
        return (struct encoder_result){.held_back = is_new};

    // The first frame, and the first after a standstill, are JPEG. So slow motion never gets as far as video,
    // and a paused sheet holds no stream.
    if (!is_new || !input->video_budget || viewer->level < best_level(input->view)) {
        leave_all(viewer);
    } else if (whole_frame_was_moving(viewer->jpeg.state)) {
        leave_if_behind(viewer, input->rate, now_us);
        look_for_better(viewer, input, now_us);
        change_at_key_frame(viewer, feed);
    }
    if (!lacks_frame(viewer, feed))
        return WHOLE_FRAME_ENCODER.encode(viewer->jpeg.shared, viewer->jpeg.state, input, budget, now_us,
                                          update);
    add_frames(viewer, feed, now_us, update);
    return (struct encoder_result){.wanted_more = input->rate->bytes_per_s <
                                                  SPARE_RATE * bytes_per_s(best_level(input->view)),
                                   .whole_frame = true};
}

const struct encoder VIDEO_ENCODER = {
    .role = ENCODER_LOSSY,
    .accepts = accepts,
    .create_shared = create_shared,
    .destroy_shared = free,
    .create_state = create_state,
    .destroy_state = destroy_state,
    .encode = encode,
    .due_us = due_us,
};
