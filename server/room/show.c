#include "room/show.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/keep.h"

// Tiles under a stroke are shaded every tick, and the rest at 30 frames a second. When those are many, they
// take turns, a slice each tick: that is still more than a viewer's link carries, and costs each tick alike.
static const int64_t FULL_GAP_US = 28 * US_PER_MS, SLICE_GAP_US = 12 * US_PER_MS;
static const int64_t OVERVIEW_GAP_US = 450 * US_PER_MS;
enum { CROWDED_TILES = 128, SLICE_TILES = 32 }; // both shared among a room's waking sheets
enum { WAVE_BEAT_TICKS = 2 };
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
    if (easel->shading_for_track)
        keep_picture(room, easel, easel->shading);
    else
        streamer_send_frame(room->services->streamer, easel->feed, easel->shading);
    easel->shading = NULL;
    easel->shading_for_track = false;
    return true;
}

void show_finish(struct room *room, struct easel *easel)
{
    if (!easel->shading || send_if_ready(room, easel, true))
        return;
    frame_destroy(easel->shading);
    easel->shading = NULL;
    easel->shading_for_track = false;
}

// Marks the frame for each member whose events it shows, and asks for the tiles that they touched.
static void add_strokes(struct room *room, const struct easel *easel, struct frame *frame)
{
    for (struct member *member = room->members; member; member = member->next) {
        if (member->easel != easel || member->marked == member->hand->record.applied)
            continue;
        struct box box = member->touched;
        double reach = member->reach;
        box = (struct box){box.left - reach, box.top - reach, box.right + reach, box.bottom + reach};
        struct frame_mark mark = {member->connection, member->hand->record.applied, show_span(easel, box)};
        buffer_append(&frame->marks, &mark, sizeof mark);
        tile_span_add_to_set(mark.span, frame->shaded, picture_tiles_along(easel->sheet->picture_width));
        member->marked = mark.shown;
        member->touched = BOX_EMPTY;
    }
}

static bool is_overviewed(const struct room *room, const struct easel *easel)
{
    return room->overviewed && !easel->replay;
}

// The stale tiles that someone is looking at. Returns how many.
static int find_wanted(const struct room *room, const struct easel *easel, uint8_t *wanted)
{
    for (const struct member *member = room->members; member; member = member->next)
        if (member->easel == easel)
            tile_span_add_to_set(member->view, wanted, picture_tiles_along(easel->sheet->picture_width));
    bool all = easel->record.spec.kind->moves_everywhere || is_overviewed(room, easel);
    int count = 0;
    for (int tile = 0; tile < easel->sheet->tile_count; tile++) {
        wanted[tile] = (wanted[tile] || all) && easel->stale[tile];
        count += wanted[tile];
    }
    return count;
}

// Leaves in the set only its next `count` tiles, going round the sheet.
static void take_slice(struct easel *easel, uint8_t *tiles, int count)
{
    int first = easel->next_tile;
    for (int i = 0; i < easel->sheet->tile_count; i++) {
        int tile = (first + i) % easel->sheet->tile_count;
        tiles[tile] = tiles[tile] && count-- > 0;
        if (tiles[tile])
            easel->next_tile = tile + 1;
    }
}

// When the stale tiles in view have their next turn.
static int64_t next_turn_us(const struct room *room, const struct easel *easel, bool sliced)
{
    if (!room_watches(room, easel))
        return easel->full_frame_us + OVERVIEW_GAP_US;
    // Waves look best on an even beat. Should that tick be missed, the next will do.
    if (easel->record.spec.kind->moves_everywhere && easel->awake)
        return easel->full_frame_us +
               (easel->sheet->tick % WAVE_BEAT_TICKS == 0 ? 0 : FULL_GAP_US + SLICE_GAP_US);
    return easel->full_frame_us + (sliced ? SLICE_GAP_US : FULL_GAP_US);
}

// NULL if there is nothing to show just now. With `strokes_first` the other tiles wait, unless they are
// overdue.
static struct frame *plan_frame(struct room *room, struct easel *easel, bool strokes_first, int64_t now_us)
{
    bool waves = easel->record.spec.kind->moves_everywhere;
    uint8_t *wanted = memory_new(easel->sheet->tile_count, 1);
    easel_take_damage(easel);
    int count = find_wanted(room, easel, wanted), sheets = room->waking > 0 ? room->waking : 1;
    bool begun = easel->full_frame_us > 0; // a first picture comes whole
    bool sliced =
        !waves && begun && easel->awake && room_watches(room, easel) && count * sheets > CROWDED_TILES;
    int64_t full_us = next_turn_us(room, easel, sliced);
    bool full = count > 0 && now_us >= full_us + (strokes_first ? FULL_GAP_US : 0);
    if (full)
        easel->full_frame_us = now_us;
    else if (count > 0 && !easel->awake)
        easel->frame_us = full_us;
    uint8_t *turn = memory_copy(wanted, easel->sheet->tile_count);
    if (full && sliced)
        take_slice(easel, turn, 1 + SLICE_TILES / sheets);

    struct frame *frame = frame_create(easel->sheet->tile_count, easel->sheet->tick);
    if (full || count == 0 || !waves)
        add_strokes(room, easel, frame);
    for (int tile = 0; tile < frame->tile_count; tile++) {
        frame->shaded[tile] = (full && turn[tile]) || (wanted[tile] && frame->shaded[tile]);
        frame->stale[tile] = easel->stale[tile] = easel->stale[tile] && !frame->shaded[tile];
    }
    free(turn);
    free(wanted);
    if (full || frame->marks.size > 0)
        return frame;
    frame_destroy(frame);
    return NULL;
}

// Accepts no frame.
static void start_frame(struct room *room, struct easel *easel, struct frame *frame, int64_t now_us)
{
    easel->shading = frame;
    if (!easel->shading)
        return;
    sheet_shade(easel->sheet, easel->shading->shaded);
    if (!send_if_ready(room, easel, false))
        easel->frame_us = now_us + POLL_US;
}

void show_viewers(struct room *room, struct easel *easel)
{
    int64_t now_us = clock_now_us();
    easel->frame_us = CLOCK_NEVER;
    if (easel->shading)
        send_if_ready(room, easel, false);
    if (easel->shading || easel->feed->frames_waiting > 0) {
        easel->frame_us = now_us + POLL_US;
    } else if (!easel->mid_tick && (room_watches(room, easel) || is_overviewed(room, easel))) {
        if (!easel->record.spec.kind->moves_everywhere) // a pen's few tiles leave while the many are shaded
            start_frame(room, easel, plan_frame(room, easel, true, now_us), now_us);
        if (!easel->shading)
            start_frame(room, easel, plan_frame(room, easel, false, now_us), now_us);
    }
    room->services->metrics.shade_us += clock_now_us() - now_us;
}

void show_track(struct room *room, struct easel *easel)
{
    int64_t now_us = clock_now_us();
    if (!easel->shading && !easel->mid_tick) {
        struct frame *frame = keep_plan_picture(room, easel, now_us);
        easel->shading_for_track = frame != NULL;
        start_frame(room, easel, frame, now_us);
    }
    room->services->metrics.shade_us += clock_now_us() - now_us;
}
