#include "room/show.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"

// Tiles under a stroke are shaded every tick. The rest go at 30 frames a second, or at 15 when they are many:
// that is as fast as paint spreads, and more than a crowded viewer's link carries.
static const int64_t FULL_GAP_US = 28 * US_PER_MS, CROWDED_GAP_US = 61 * US_PER_MS;
enum { CROWDED_TILES = 128 };
static const double STROKE_MARGIN = 48; // pixels: most of a brush of the usual size
static const int64_t POLL_US = US_PER_MS;

const struct box BOX_EMPTY = {INFINITY, INFINITY, -INFINITY, -INFINITY};

struct tile_span show_span(const struct easel *easel, struct box box)
{
    const struct sheet *sheet = easel->sheet;
    double scale = (double)sheet->picture_width / sheet->spec.width;
    return tile_span_of(box.left * scale, box.top * scale, box.right * scale, box.bottom * scale,
                        sheet->picture_width, sheet->picture_height);
}

static bool send_if_ready(struct room *room, struct easel *easel, bool wait)
{
    struct picture picture;
    if (!sheet_collect(easel->sheet, wait, &picture))
        return false;
    frame_copy_pixels(easel->shading, picture);
    streamer_send_frame(room->services->streamer, easel->feed, easel->shading);
    easel->shading = NULL;
    return true;
}

void show_finish(struct room *room, struct easel *easel)
{
    if (easel->shading)
        send_if_ready(room, easel, true);
}

// Marks the frame for each member whose events it shows, and asks for the tiles that they touched.
static void add_strokes(struct room *room, const struct easel *easel, struct frame *frame)
{
    for (struct member *member = room->members; member; member = member->next) {
        if (member->easel != easel || member->marked == member->hand->record.applied)
            continue;
        struct box box = member->touched;
        box = (struct box){box.left - STROKE_MARGIN, box.top - STROKE_MARGIN, box.right + STROKE_MARGIN,
                           box.bottom + STROKE_MARGIN};
        struct frame_mark mark = {member->connection, member->hand->record.applied, show_span(easel, box)};
        buffer_append(&frame->marks, &mark, sizeof mark);
        tile_span_add_to_set(mark.span, frame->shaded, picture_tiles_along(easel->sheet->picture_width));
        member->marked = mark.shown;
        member->touched = BOX_EMPTY;
    }
}

// The stale tiles that someone is looking at. Returns how many.
static int find_wanted(const struct room *room, const struct easel *easel, uint8_t *wanted)
{
    for (const struct member *member = room->members; member; member = member->next)
        if (member->easel == easel)
            tile_span_add_to_set(member->view, wanted, picture_tiles_along(easel->sheet->picture_width));
    int count = 0;
    for (int tile = 0; tile < easel->sheet->tile_count; tile++) {
        wanted[tile] = (wanted[tile] || easel->record.spec.kind->moves_everywhere) && easel->stale[tile];
        count += wanted[tile];
    }
    return count;
}

// NULL if there is nothing to show just now. With `strokes_first` the other tiles wait, unless they are
// overdue.
static struct frame *plan_frame(struct room *room, struct easel *easel, bool strokes_first, int64_t now_us)
{
    bool waves = easel->record.spec.kind->moves_everywhere;
    uint8_t *wanted = memory_new(easel->sheet->tile_count, 1);
    sheet_take_damage(easel->sheet, easel->stale);
    int count = find_wanted(room, easel, wanted);
    int64_t full_us = easel->full_frame_us + (count > CROWDED_TILES && !waves ? CROWDED_GAP_US : FULL_GAP_US);
    bool full = count > 0 && now_us >= full_us + (strokes_first ? FULL_GAP_US : 0);
    if (full)
        easel->full_frame_us = now_us;
    else if (count > 0 && !easel->awake)
        easel->frame_us = full_us;

    struct frame *frame = frame_create(easel->sheet->tile_count, easel->sheet->tick);
    if (full || count == 0 || !waves)
        add_strokes(room, easel, frame);
    for (int tile = 0; tile < frame->tile_count; tile++) {
        frame->shaded[tile] = wanted[tile] && (full || frame->shaded[tile]);
        frame->stale[tile] = easel->stale[tile] = easel->stale[tile] && !frame->shaded[tile];
    }
    free(wanted);
    if (full || frame->marks.size > 0)
        return frame;
    frame_destroy(frame);
    return NULL;
}

static void start_frame(struct room *room, struct easel *easel, bool strokes_first, int64_t now_us)
{
    easel->shading = plan_frame(room, easel, strokes_first, now_us);
    if (!easel->shading)
        return;
    sheet_shade(easel->sheet, easel->shading->shaded);
    if (!send_if_ready(room, easel, false))
        easel->frame_us = now_us + POLL_US;
}

void show_easel(struct room *room, struct easel *easel)
{
    int64_t now_us = clock_now_us();
    easel->frame_us = CLOCK_NEVER;
    if (easel->shading)
        send_if_ready(room, easel, false);
    if (easel->shading || easel->feed->frame_waiting) {
        easel->frame_us = now_us + POLL_US;
    } else if (!easel->mid_tick && room_watches(room, easel)) { // in mid-tick, the coming step calls again
        if (!easel->record.spec.kind->moves_everywhere) // a pen's few tiles leave while the many are shaded
            start_frame(room, easel, true, now_us);
        if (!easel->shading)
            start_frame(room, easel, false, now_us);
    }
    room->services->metrics.shade_us += clock_now_us() - now_us;
}
