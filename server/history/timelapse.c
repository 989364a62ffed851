#include "history/timelapse.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "history/track_reader.h"

// The track is written in sweeps, each of strips a tick or two apart. The more strips, the longer it waits
// before the next sweep. A wait that they do not account for was idle.
enum { STRIP_GAP_TICKS = 6, MAX_SWEEP_TICKS = TICKS_PER_S, WAIT_TICKS_PER_STRIP = TICKS_PER_S };

// A tick at which the track shows a whole sweep.
struct moment {
    uint32_t tick;
    double busy; // ticks since the first moment, less those that were idle
};

struct reel {
    const struct timelapse *timelapse;
    struct buffer list;
    const struct moment *moments; // the last is the end
    int count;

    struct track *track;
    int held; // the moment that `before` shows, or -1
    uint32_t *before, *mixed;
};

static void add_moment(struct reel *reel, uint32_t tick, int64_t most_ticks)
{
    struct moment next = {tick, 0};
    if (reel->count > 0) {
        const struct moment *last = &reel->moments[reel->count - 1];
        int64_t gap = tick > last->tick ? tick - last->tick : 1;
        next.busy = last->busy + (double)(gap < most_ticks ? gap : most_ticks);
    }
    buffer_append(&reel->list, &next, sizeof next);
    reel->moments = (const struct moment *)reel->list.bytes;
    reel->count++;
}

static bool find_moments(struct reel *reel, struct error *error)
{
    const struct timelapse *timelapse = reel->timelapse;
    int64_t wait_ticks = WAIT_TICKS_PER_STRIP;
    uint32_t next;
    if (!branch_reader_find_strip(timelapse->branch_reader, 0, &next, error))
        return false;
    while (next < timelapse->end) {
        uint32_t first = next, last;
        int strips = 0;
        do {
            last = next;
            strips++;
            if (!branch_reader_find_strip(timelapse->branch_reader, last + 1, &next, error))
                return false;
        } while (next < timelapse->end && next - last <= STRIP_GAP_TICKS && next - first < MAX_SWEEP_TICKS);
        add_moment(reel, last, wait_ticks);
        wait_ticks = (int64_t)strips * WAIT_TICKS_PER_STRIP;
    }
    add_moment(reel, timelapse->end, wait_ticks);
    return true;
}

// The picture holds until the next call.
static bool look(struct reel *reel, int moment, struct picture *picture, struct error *error)
{
    bool last = moment == reel->count - 1;
    *picture = last ? reel->timelapse->last : track_picture(reel->track);
    return last || track_seek(reel->track, reel->moments[moment].tick, NULL, error);
}

// Red and blue share one multiplication.
static uint32_t mix(uint32_t a, uint32_t b, uint32_t b_of_256)
{
    const uint32_t red_blue = 0xff00ff, green = 0xff00, a_of_256 = 256 - b_of_256;
    return (((a & red_blue) * a_of_256 + (b & red_blue) * b_of_256) >> 8 & red_blue) |
           (((a & green) * a_of_256 + (b & green) * b_of_256) >> 8 & green);
}

// The picture that lies `share` of the way from a moment to the next.
static bool dissolve(struct reel *reel, int moment, double share, struct picture *picture,
                     struct error *error)
{
    int width = reel->timelapse->last.width, height = reel->timelapse->last.height;
    if (reel->held != moment) {
        if (!look(reel, moment, picture, error))
            return false;
        for (int y = 0; y < height; y++)
            memcpy(reel->before + y * width, picture->pixels + y * picture->stride, width * sizeof(uint32_t));
        reel->held = moment;
    }
    struct picture after;
    if (!look(reel, moment + 1, &after, error))
        return false;
    uint32_t weight = (uint32_t)(share * 256);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            reel->mixed[y * width + x] =
                mix(reel->before[y * width + x], after.pixels[y * after.stride + x], weight);
    *picture = (struct picture){reel->mixed, width, height, width};
    return true;
}

// Frames come in order, and `moment` follows them. Moments that are further apart than frames dissolve.
static bool compose(struct reel *reel, int frame, int *moment, struct picture *picture, struct error *error)
{
    int moving_frames = (reel->timelapse->seconds - TIMELAPSE_HELD_S) * MP4_FRAMES_PER_S;
    if (frame >= moving_frames || reel->count == 1)
        return look(reel, reel->count - 1, picture, error);
    double step = reel->moments[reel->count - 1].busy / moving_frames, busy = frame * step;
    while (reel->moments[*moment + 1].busy <= busy)
        ++*moment;
    const struct moment *from = &reel->moments[*moment], *to = from + 1;
    if (to->busy - from->busy <= step)
        return look(reel, *moment, picture, error);
    return dissolve(reel, *moment, (busy - from->busy) / (to->busy - from->busy), picture, error);
}

bool timelapse_make(const struct timelapse *timelapse, FILE *file, struct error *error)
{
    int width = timelapse->last.width, height = timelapse->last.height;
    struct mp4_writer *video_writer = mp4_writer_start(file, width, height, timelapse->watch, error);
    if (!video_writer)
        return false;
    struct reel reel = {
        .timelapse = timelapse,
        .track = track_open(timelapse->branch_reader, timelapse->spec),
        .held = -1,
        .before = memory_new((size_t)width * height, sizeof(uint32_t)),
        .mixed = memory_new((size_t)width * height, sizeof(uint32_t)),
    };
    bool sound = find_moments(&reel, error);
    int frame_count = timelapse->seconds * MP4_FRAMES_PER_S;
    for (int frame = 0, moment = 0; sound && frame < frame_count; frame++) {
        struct picture picture;
        sound = progress_report(timelapse->progress, frame, frame_count, error) &&
                timelapse->watch.should_continue(timelapse->watch.context, error) &&
                compose(&reel, frame, &moment, &picture, error) &&
                mp4_writer_add(video_writer, picture, error);
    }
    track_close(reel.track);
    buffer_free(&reel.list);
    free(reel.before);
    free(reel.mixed);
    if (sound)
        return mp4_writer_finish(video_writer, error);
    mp4_writer_abandon(video_writer);
    return false;
}
