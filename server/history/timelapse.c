#include "history/timelapse.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "history/track_reader.h"

// The track is written in sweeps, each of strips a tick or two apart. The more strips a sweep has, the longer
// the writer waits before the next. Any longer gap means that the sheet was idle.
enum { STRIP_GAP_TICKS = 6, MAX_SWEEP_TICKS = TICKS_PER_S, WAIT_TICKS_PER_STRIP = TICKS_PER_S };

// The tick at which a sweep ends, so that the track shows all of it.
struct sweep {
    uint32_t tick;
    double busy; // ticks since the first sweep, less those that were idle
};

struct renderer {
    const struct timelapse *timelapse;
    struct buffer list;
    const struct sweep *sweeps; // the last is the end
    int count;

    struct track_reader *track;
    int before_sweep; // the sweep that `before` shows, or -1
    uint32_t *before, *mixed;
};

static void add_sweep(struct renderer *renderer, uint32_t tick, int64_t max_gap_ticks)
{
    struct sweep next = {tick, 0};
    if (renderer->count > 0) {
        const struct sweep *last = &renderer->sweeps[renderer->count - 1];
        int64_t gap = tick > last->tick ? tick - last->tick : 1;
        next.busy = last->busy + (double)(gap < max_gap_ticks ? gap : max_gap_ticks);
    }
    buffer_append(&renderer->list, &next, sizeof next);
    renderer->sweeps = (const struct sweep *)renderer->list.bytes;
    renderer->count++;
}

static bool find_sweeps(struct renderer *renderer, struct error *error)
{
    const struct timelapse *timelapse = renderer->timelapse;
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
        add_sweep(renderer, last, wait_ticks);
        wait_ticks = (int64_t)strips * WAIT_TICKS_PER_STRIP;
    }
    add_sweep(renderer, timelapse->end, wait_ticks);
    return true;
}

// The picture holds until the next call.
static bool sweep_picture(struct renderer *renderer, int sweep, struct picture *picture, struct error *error)
{
    bool last = sweep == renderer->count - 1;
    *picture = last ? renderer->timelapse->last : track_reader_picture(renderer->track);
    return last || track_reader_seek(renderer->track, renderer->sweeps[sweep].tick, NULL, error);
}

// Red and blue share one multiplication.
static uint32_t mix(uint32_t a, uint32_t b, uint32_t b_of_256)
{
    const uint32_t red_blue = 0xff00ff, green = 0xff00, a_of_256 = 256 - b_of_256;
    return (((a & red_blue) * a_of_256 + (b & red_blue) * b_of_256) >> 8 & red_blue) |
           (((a & green) * a_of_256 + (b & green) * b_of_256) >> 8 & green);
}

// The picture that lies `share` of the way from one sweep to the next.
static bool cross_fade(struct renderer *renderer, int sweep, double share, struct picture *picture,
                       struct error *error)
{
    int width = renderer->timelapse->last.width, height = renderer->timelapse->last.height;
    if (renderer->before_sweep != sweep) {
        if (!sweep_picture(renderer, sweep, picture, error))
            return false;
        for (int y = 0; y < height; y++)
            memcpy(renderer->before + y * width, picture->pixels + y * picture->stride,
                   width * sizeof(uint32_t));
        renderer->before_sweep = sweep;
    }
    struct picture after;
    if (!sweep_picture(renderer, sweep + 1, &after, error))
        return false;
    uint32_t weight = (uint32_t)(share * 256);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            renderer->mixed[y * width + x] =
                mix(renderer->before[y * width + x], after.pixels[y * after.stride + x], weight);
    *picture = (struct picture){renderer->mixed, width, height, width};
    return true;
}

// Frames come in order, and `sweep` advances with them. Sweeps that are further apart than frames are
// cross-faded.
static bool video_frame(struct renderer *renderer, int frame, int *sweep, struct picture *picture,
                        struct error *error)
{
    int moving_frames = (renderer->timelapse->seconds - TIMELAPSE_STILL_S) * H264_FRAMES_PER_S;
    if (frame >= moving_frames || renderer->count == 1)
        return sweep_picture(renderer, renderer->count - 1, picture, error);
    double step = renderer->sweeps[renderer->count - 1].busy / moving_frames, busy = frame * step;
    while (renderer->sweeps[*sweep + 1].busy <= busy)
        ++*sweep;
    const struct sweep *from = &renderer->sweeps[*sweep], *to = from + 1;
    if (to->busy - from->busy <= step)
        return sweep_picture(renderer, *sweep, picture, error);
    return cross_fade(renderer, *sweep, (busy - from->busy) / (to->busy - from->busy), picture, error);
}

bool timelapse_render(const struct timelapse *timelapse, FILE *file, struct error *error)
{
    int width = timelapse->last.width, height = timelapse->last.height;
    struct mp4_writer *video_writer = mp4_writer_start(file, width, height, error);
    if (!video_writer)
        return false;
    struct renderer renderer = {
        .timelapse = timelapse,
        .track = track_reader_open(timelapse->branch_reader, timelapse->spec),
        .before_sweep = -1,
        .before = memory_new((size_t)width * height, sizeof(uint32_t)),
        .mixed = memory_new((size_t)width * height, sizeof(uint32_t)),
    };
    bool ok = find_sweeps(&renderer, error);
    int frame_count = timelapse->seconds * H264_FRAMES_PER_S;
    for (int frame = 0, sweep = 0; ok && frame < frame_count; frame++) {
        struct picture picture;
        ok = progress_report(timelapse->progress, frame, frame_count, error) &&
             video_frame(&renderer, frame, &sweep, &picture, error) &&
             mp4_writer_add(video_writer, picture, error);
    }
    track_reader_close(renderer.track);
    buffer_free(&renderer.list);
    free(renderer.before);
    free(renderer.mixed);
    if (ok)
        return mp4_writer_finish(video_writer, error);
    mp4_writer_abandon(video_writer);
    return false;
}
