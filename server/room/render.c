#include "room/render.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/autosave.h"

// Tiles under a stroke are shaded every tick, and the rest at 30 frames a second. When those are many, they
// take turns, a slice each tick: that is still more than a viewer's link carries, and costs each tick alike.
static const int64_t FULL_GAP_US = 28 * US_PER_MS, SLICE_GAP_US = 12 * US_PER_MS;
static const int64_t OVERVIEW_GAP_US = 450 * US_PER_MS;
enum { MAX_UNSLICED_TILES = 128, SLICE_TILES = 32 }; // both shared among a room's awake sheets
// A frame is shaded and copied in one go while other rooms wait, so a sheet that is larger than 1920x1080 is
// sent in several. A painter's own tiles come on top of these.
enum { LARGE_SHEET_TILES = 512, LARGE_FRAME_TILES = 256 };
// Waves that are this far behind the clock are shown half as often, which may let them catch up.
enum { WHOLE_FRAME_TICKS = 2 };
static const int64_t LATE_US = 35 * US_PER_MS;
// Shading ink takes at most a sixth of the time. So a busy sheet is shown less often before its paint slows.
enum { REST_FACTOR = 5 };
static const int64_t LONGEST_REST_US = 70 * US_PER_MS;
static const int64_t POLL_US = US_PER_MS;

const struct box BOX_EMPTY = {INFINITY, INFINITY, -INFINITY, -INFINITY};

void render_init(struct live_sheet *live)
{
    live->render.stale = memory_new(live->sheet->tile_count, 1);
    render_reset(live);
}

void render_reset(struct live_sheet *live)
{
    assert(!live->render.shading);
    memset(live->render.stale, 1, live->sheet->tile_count);
    render_request(live);
}

void render_free(struct live_sheet *live)
{
    if (live->render.shading) {
        sheet_collect(live->sheet, true, &(struct picture){0});
        frame_destroy(live->render.shading);
    }
    free(live->render.stale);
}

void render_request(struct live_sheet *live)
{
    render_request_by(live, 0);
}

void render_request_by(struct live_sheet *live, int64_t due_us)
{
    live->render.due_us = clock_earlier(live->render.due_us, due_us);
}

void render_set_in_overview(struct live_sheet *live, bool in_overview)
{
    live->render.in_overview = in_overview;
}

int render_take_damage(struct live_sheet *live)
{
    uint8_t *damage = memory_new(live->sheet->tile_count, 1);
    sheet_take_damage(live->sheet, damage);
    int count = 0;
    for (int tile = 0; tile < live->sheet->tile_count; tile++) {
        live->render.stale[tile] |= damage[tile];
        count += damage[tile];
    }
    autosave_note_damage(live, damage);
    free(damage);
    return count;
}

void render_forget_damage(struct live_sheet *live)
{
    memset(live->render.stale, 0, live->sheet->tile_count);
}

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
    if (!live->render.shading_for_track && memchr(live->render.shading->shaded, 1, live->sheet->tile_count))
        live->render.shading->pixels = atomic_exchange(&live->feed->spare_pixels, NULL);
    frame_copy_pixels(live->render.shading, picture);
    if (live->render.shading_for_track)
        autosave_track_frame(room, live, live->render.shading);
    else
        streamer_send_frame(room->server->streamer, live->feed, live->render.shading);
    live->render.shading = NULL;
    live->render.shading_for_track = false;
    return true;
}

void render_finish(struct room *room, struct live_sheet *live)
{
    if (!live->render.shading || send_if_ready(room, live, true))
        return;
    frame_destroy(live->render.shading);
    live->render.shading = NULL;
    live->render.shading_for_track = false;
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

// The stale tiles that someone is looking at. Returns how many.
static int find_wanted(const struct room *room, const struct live_sheet *live, uint8_t *wanted)
{
    for (const struct session *session = room->sessions; session; session = session->next)
        if (session->live == live)
            tile_span_add_to_set(session->view, wanted, picture_tiles_along(live->sheet->picture_width));
    bool all = live->record.spec.kind->traits.changes_everywhere || live->render.in_overview;
    int count = 0;
    for (int tile = 0; tile < live->sheet->tile_count; tile++) {
        wanted[tile] = (wanted[tile] || all) && live->render.stale[tile];
        count += wanted[tile];
    }
    return count;
}

// Leaves in the set only its next `count` tiles, going round the sheet.
static void take_slice(struct live_sheet *live, uint8_t *tiles, int count)
{
    int first = live->render.next_tile;
    for (int i = 0; i < live->sheet->tile_count; i++) {
        int tile = (first + i) % live->sheet->tile_count;
        tiles[tile] = tiles[tile] && count-- > 0;
        if (tiles[tile])
            live->render.next_tile = tile + 1;
    }
}

// Waves are shaded at every tick for a screen on the server's own machine, while the simulation has the time.
static bool wants_extra_frames(const struct room *room, const struct live_sheet *live)
{
    if (!live->record.spec.kind->traits.changes_everywhere || !live->clock.awake ||
        !room->load.has_time_to_spare)
        return false;
    const struct session *session = room->sessions;
    while (session && !(session->live == live && session->wants_best_picture))
        session = session->next;
    return session != NULL;
}

// When the stale tiles in view have their next turn.
static int64_t next_turn_us(const struct room *room, const struct live_sheet *live, bool sliced,
                            int64_t now_us)
{
    if (!room_is_watching(room, live))
        return live->render.full_frame_us + OVERVIEW_GAP_US;
    // Waves look best on an even beat. Should that tick be missed, the next will do.
    if (live->record.spec.kind->traits.changes_everywhere && live->clock.awake) {
        int slowing = now_us > live->clock.tick_us + LATE_US ? 2 : 1;
        bool on_beat = live->sheet->tick % (slowing * WHOLE_FRAME_TICKS) == 0;
        return live->render.full_frame_us + (on_beat ? 0 : slowing * (FULL_GAP_US + SLICE_GAP_US));
    }
    return live->render.full_frame_us + (sliced ? SLICE_GAP_US : FULL_GAP_US);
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
    bool begun = live->render.full_frame_us > 0; // a first picture comes as fast as it may
    bool sliced = !whole && begun && live->clock.awake && room_is_watching(room, live) &&
                  count * sheets > MAX_UNSLICED_TILES;
    int64_t full_us = next_turn_us(room, live, sliced, now_us);
    bool full = count > 0 && now_us >= full_us + (strokes_first ? FULL_GAP_US : 0);
    bool extra = count > 0 && !full && wants_extra_frames(room, live);
    if (full)
        live->render.full_frame_us = now_us;
    else if (count > 0 && !live->clock.awake)
        live->render.due_us = full_us;
    uint8_t *turn = memory_copy(wanted, live->sheet->tile_count);
    if (full && sliced) {
        take_slice(live, turn, 1 + SLICE_TILES / sheets);
    } else if (full && !whole && live->sheet->tile_count > LARGE_SHEET_TILES && count > LARGE_FRAME_TILES) {
        take_slice(live, turn, LARGE_FRAME_TILES);
        live->render.due_us = now_us + FULL_GAP_US;
        // The rest of a still picture need not wait for the overview's next turn.
        if (!live->clock.awake && !room_is_watching(room, live))
            live->render.full_frame_us -= OVERVIEW_GAP_US - FULL_GAP_US;
    }

    struct frame *frame = frame_create(live->sheet->tile_count, live->sheet->tick);
    if (full || count == 0 || !whole)
        add_strokes(room, live, frame);
    frame->is_extra = extra;
    for (int tile = 0; tile < frame->tile_count; tile++) {
        frame->shaded[tile] = ((full || extra) && turn[tile]) || (wanted[tile] && frame->shaded[tile]);
        frame->stale[tile] = live->render.stale[tile] = live->render.stale[tile] && !frame->shaded[tile];
    }
    free(turn);
    free(wanted);
    if (full || extra || frame->strokes.size > 0)
        return frame;
    frame_destroy(frame);
    return NULL;
}

// `frame` may be NULL.
static void start_frame(struct room *room, struct live_sheet *live, struct frame *frame, int64_t now_us)
{
    live->render.shading = frame;
    if (!live->render.shading)
        return;
    sheet_shade(live->sheet, live->render.shading->shaded);
    if (!send_if_ready(room, live, false))
        live->render.due_us = now_us + POLL_US;
}

static void start_frames(struct room *room, struct live_sheet *live, int64_t now_us)
{
    if (live->record.spec.kind->traits.changes_everywhere) {
        start_frame(room, live, plan_frame(room, live, false, now_us), now_us);
        return;
    }
    // A pen's few tiles leave while the many are shaded.
    start_frame(room, live, plan_frame(room, live, true, now_us), now_us);
    if (!live->render.shading)
        start_frame(room, live, plan_frame(room, live, false, now_us), now_us);
    int64_t end_us = clock_now_us();
    live->render.rest_until_us = end_us + clock_earlier(REST_FACTOR * (end_us - now_us), LONGEST_REST_US);
}

void render_viewers(struct room *room, struct live_sheet *live)
{
    int64_t now_us = clock_now_us();
    live->render.due_us = CLOCK_NEVER;
    if (live->render.shading)
        send_if_ready(room, live, false);
    if (live->render.shading || live->feed->frames_waiting > 0) {
        live->render.due_us = now_us + POLL_US;
    } else if (now_us < live->render.rest_until_us) {
        live->render.due_us = live->render.rest_until_us;
    } else if (!live->clock.mid_tick && (room_is_watching(room, live) || live->render.in_overview)) {
        start_frames(room, live, now_us);
    }
    room->server->metrics.shade_us += clock_now_us() - now_us;
}

void render_track(struct room *room, struct live_sheet *live)
{
    int64_t now_us = clock_now_us();
    if (!live->render.shading && !live->clock.mid_tick) {
        struct frame *frame = autosave_plan_track_frame(room, live, now_us);
        live->render.shading_for_track = frame != NULL;
        start_frame(room, live, frame, now_us);
    }
    room->server->metrics.shade_us += clock_now_us() - now_us;
}
