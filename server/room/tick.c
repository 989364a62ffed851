// A sheet with much to do shares each of its passes among the threads. One with little has passes too short
// for that, so such sheets run in parallel instead, one on each thread. Thirty pupils with a sheet each need
// this.
#include "room/tick.h"

#include "base/clock.h"
#include "compute/compute.h"
#include "room/render.h"
#include "room/sheet_clock.h"

enum { LIGHT_TILES = 128 };                    // of wet ink, which one thread steps in about 2 ms
static const int64_t SLICE_US = 8 * US_PER_MS; // of one sheet's step, after which other rooms have a turn

struct step_batch {
    struct room *room;
    size_t count;
    struct live_sheet *live_sheets[ROOM_MAX_SHEETS];
};

// Changes only the live sheet, and the sessions that watch it. False if the step is not complete.
static bool step_and_render(struct room *room, struct live_sheet *live, int64_t until_us)
{
    if (!sheet_clock_step(live, room->server, clock_now_us(), until_us))
        return false;
    bool unwatched = live->record.spec.kind->traits.pauses_unwatched && !room_is_watching(room, live);
    sheet_clock_settle(live, unwatched || live->removal.catching_up);
    render_viewers(room, live);
    return true;
}

static void run_one_of_batch(void *context, size_t index)
{
    const struct step_batch *batch = context;
    step_and_render(batch->room, batch->live_sheets[index], CLOCK_NEVER);
}

static void run_batch(struct step_batch *batch)
{
    compute_each(batch->room->server->compute, run_one_of_batch, batch, batch->count);
    for (size_t i = 0; i < batch->count; i++)
        render_track(batch->room, batch->live_sheets[i]);
}

static bool is_light(const struct live_sheet *live)
{
    return live->record.spec.kind->traits.cost_follows_damage && live->clock.changing_tiles <= LIGHT_TILES;
}

static int count_awake_ink_sheets(const struct room *room)
{
    int count = 0;
    for (const struct live_sheet *live = room->live_sheets; live; live = live->next)
        count += live->clock.awake && !live->record.spec.kind->traits.changes_everywhere;
    return count;
}

bool tick_room(struct room *room)
{
    struct step_batch light = {.room = room};
    struct live_sheet *live = room->stepping ? room->stepping : room->live_sheets;
    room->stepping = NULL;
    room->awake_ink_sheets = count_awake_ink_sheets(room);
    for (; live && !room->stepping; live = live->next) {
        if (!live->clock.awake || clock_now_us() < live->clock.tick_us)
            continue;
        if (live->event_source && !live->sheet->mid_step)
            live->event_source->play(room, live);
        if (is_light(live) && light.count < ROOM_MAX_SHEETS) // a room's file may hold more
            light.live_sheets[light.count++] = live;
        else if (step_and_render(room, live, clock_now_us() + SLICE_US))
            render_track(room, live);
        else
            room->stepping = live;
    }
    run_batch(&light);
    return !room->stepping;
}
