#include "room/render.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/autosave.h"

// Tiles under a stroke are shaded every tick, and the rest at 30 frames a second. When those are many, they
// take turns, a slice each tick: that is still more than a viewer's link carries, and costs each tick alike.
static const int64_t FULL_GAP_US = 28 * US_PER_MS, SLICE_GAP_US = 12 * US_PER_MS;
static const int64_t OVERVIEW_GAP_US = 450 * US_PER_MS;
enum { MAX_UNSLICED_TILES = 128, SLICE_TILES = 32 }; // both shared among a room's waking sheets
enum { WHOLE_FRAME_TICKS = 2 };
static const int64_t POLL_US = US_PER_MS;

const struct box BOX_EMPTY = {INFINITY, INFINITY, -INFINITY, -INFINITY};

struct tile_span render_span(const struct live_sheet *live, struct box box)
{
    const struct sheet *sheet = live->sheet;
    double scale = (double)sheet->picture_width / sheet->spec.width;
    return tile_span_of(box.left * scale, box.top * scale, box.right * scale, box.bottom * scale,
                        sheet->picture_width, sheet->picture_height);
}

static bool send_if_ready(struct room *room, struct live_sheet *live, bool wait)
{
    struct picture picture;
    if (!sheet_collect(live->sheet, wait, &picture))
        return false;
    frame_copy_pixels(live->shading, picture);
    if (live->shading_for_track)
        autosave_track_frame(room, live, live->shading);
    else
        streamer_send_frame(room->server->streamer, live->feed, live->shading);
    live->shading = NULL;
    live->shading_for_track = false;
    return true;
}

void render_finish(struct room *room, struct live_sheet *live)
{
    if (!live->shading || send_if_ready(room, live, true))
        return;
    frame_destroy(live->shading);
    live->shading = NULL;
    live->shading_for_track = false;
}

// Marks the frame for each session whose events it shows, and asks for the tiles that they touched.
static void add_strokes(struct room *room, const struct live_sheet *live, struct frame *frame)
{
    for (struct session *session = room->sessions; session; session = session->next) {
        if (session->live != live || session->shown_event == session->hand->record.applied)
            continue;
        struct box box = session->stroke_box;
        double stroke_radius = session->stroke_radius;
        box = (struct box){box.left - stroke_radius, box.top - stroke_radius, box.right + stroke_radius,
                           box.bottom + stroke_radius};
        struct frame_stroke mark = {session->connection, session->hand->record.applied,
                                    render_span(live, box)};
        buffer_append(&frame->strokes, &mark, sizeof mark);
        tile_span_add_to_set(mark.span, frame->shaded, picture_tiles_along(live->sheet->picture_width));
        session->shown_event = mark.shown;
        session->stroke_box = BOX_EMPTY;
    }
}

static bool is_overviewed(const struct room *room, const struct live_sheet *live)
{
    return room->overviewed && !live->replay;
}

// The stale tiles that someone is looking at. Returns how many.
static int find_wanted(const struct room *room, const struct live_sheet *live, uint8_t *wanted)
{
    for (const struct session *session = room->sessions; session; session = session->next)
        if (session->live == live)
            tile_span_add_to_set(session->view, wanted, picture_tiles_along(live->sheet->picture_width));
    bool all = live->record.spec.kind->traits.changes_everywhere || is_overviewed(room, live);
    int count = 0;
    for (int tile = 0; tile < live->sheet->tile_count; tile++) {
        wanted[tile] = (wanted[tile] || all) && live->stale[tile];
        count += wanted[tile];
    }
    return count;
}

// Leaves in the set only its next `count` tiles, going round the sheet.
static void take_slice(struct live_sheet *live, uint8_t *tiles, int count)
{
    int first = live->next_tile;
    for (int i = 0; i < live->sheet->tile_count; i++) {
        int tile = (first + i) % live->sheet->tile_count;
        tiles[tile] = tiles[tile] && count-- > 0;
        if (tiles[tile])
            live->next_tile = tile + 1;
    }
}

// When the stale tiles in view have their next turn.
static int64_t next_turn_us(const struct room *room, const struct live_sheet *live, bool sliced)
{
    if (!room_is_watching(room, live))
        return live->full_frame_us + OVERVIEW_GAP_US;
    // Waves look best on an even beat. Should that tick be missed, the next will do.
    if (live->record.spec.kind->traits.changes_everywhere && live->awake)
        return live->full_frame_us +
               (live->sheet->tick % WHOLE_FRAME_TICKS == 0 ? 0 : FULL_GAP_US + SLICE_GAP_US);
    return live->full_frame_us + (sliced ? SLICE_GAP_US : FULL_GAP_US);
}

// NULL if there is nothing to show just now. With `strokes_first` the other tiles wait, unless they are
// overdue.
static struct frame *plan_frame(struct room *room, struct live_sheet *live, bool strokes_first,
                                int64_t now_us)
{
    bool whole = live->record.spec.kind->traits.changes_everywhere;
    uint8_t *wanted = memory_new(live->sheet->tile_count, 1);
    render_take_damage(live);
    int count = find_wanted(room, live, wanted),
        sheets = room->awake_ink_sheets > 0 ? room->awake_ink_sheets : 1;
    bool begun = live->full_frame_us > 0; // a first picture comes whole
    bool sliced =
        !whole && begun && live->awake && room_is_watching(room, live) && count * sheets > MAX_UNSLICED_TILES;
    int64_t full_us = next_turn_us(room, live, sliced);
    bool full = count > 0 && now_us >= full_us + (strokes_first ? FULL_GAP_US : 0);
    if (full)
        live->full_frame_us = now_us;
    else if (count > 0 && !live->awake)
        live->frame_us = full_us;
    uint8_t *turn = memory_copy(wanted, live->sheet->tile_count);
    if (full && sliced)
        take_slice(live, turn, 1 + SLICE_TILES / sheets);

    struct frame *frame = frame_create(live->sheet->tile_count, live->sheet->tick);
    if (full || count == 0 || !whole)
        add_strokes(room, live, frame);
    for (int tile = 0; tile < frame->tile_count; tile++) {
        frame->shaded[tile] = (full && turn[tile]) || (wanted[tile] && frame->shaded[tile]);
        frame->stale[tile] = live->stale[tile] = live->stale[tile] && !frame->shaded[tile];
    }
    free(turn);
    free(wanted);
    if (full || frame->strokes.size > 0)
        return frame;
    frame_destroy(frame);
    return NULL;
}

// Accepts no frame.
static void start_frame(struct room *room, struct live_sheet *live, struct frame *frame, int64_t now_us)
{
    live->shading = frame;
    if (!live->shading)
        return;
    sheet_shade(live->sheet, live->shading->shaded);
    if (!send_if_ready(room, live, false))
        live->frame_us = now_us + POLL_US;
}

void render_viewers(struct room *room, struct live_sheet *live)
{
    int64_t now_us = clock_now_us();
    live->frame_us = CLOCK_NEVER;
    if (live->shading)
        send_if_ready(room, live, false);
    if (live->shading || live->feed->frames_waiting > 0) {
        live->frame_us = now_us + POLL_US;
    } else if (!live->mid_tick && (room_is_watching(room, live) || is_overviewed(room, live))) {
        if (!live->record.spec.kind->traits
                 .changes_everywhere) // a pen's few tiles leave while the many are shaded
            start_frame(room, live, plan_frame(room, live, true, now_us), now_us);
        if (!live->shading)
            start_frame(room, live, plan_frame(room, live, false, now_us), now_us);
    }
    room->server->metrics.shade_us += clock_now_us() - now_us;
}

void render_track(struct room *room, struct live_sheet *live)
{
    int64_t now_us = clock_now_us();
    if (!live->shading && !live->mid_tick) {
        struct frame *frame = autosave_plan_track_frame(room, live, now_us);
        live->shading_for_track = frame != NULL;
        start_frame(room, live, frame, now_us);
    }
    room->server->metrics.shade_us += clock_now_us() - now_us;
}
