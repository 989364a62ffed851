// A sheet with much to do shares each of its passes among the threads. One with little has passes too short
// for that, so such sheets run in parallel instead, one on each thread. Thirty pupils with a sheet each need
// this.
#include "room/tick.h"

#include "base/clock.h"
#include "compute/compute.h"
#include "room/render.h"
#include "room/sheet_clock.h"

enum { LIGHT_TILES = 128 }; // of wet ink, which one thread steps in about 2 ms

struct step_batch {
    struct room *room;
    size_t count;
    struct live_sheet *live_sheets[ROOM_MAX_SHEETS];
};

// Changes only the live sheet, and the sessions that watch it.
static void step_and_render(void *context, size_t index)
{
    const struct step_batch *batch = context;
    struct live_sheet *live = batch->live_sheets[index];
    sheet_clock_step(live, batch->room->server, clock_now_us());
    bool unwatched = live->record.spec.kind->traits.pauses_unwatched && !room_is_watching(batch->room, live);
    sheet_clock_settle(live, unwatched);
    render_viewers(batch->room, live);
}

static void run_batch(struct step_batch *batch)
{
    compute_each(batch->room->server->compute, step_and_render, batch, batch->count);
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

void tick_room(struct room *room)
{
    struct step_batch light = {.room = room};
    room->awake_ink_sheets = count_awake_ink_sheets(room);
    for (struct live_sheet *live = room->live_sheets; live; live = live->next) {
        if (!live->clock.awake || clock_now_us() < live->clock.tick_us)
            continue;
        if (live->event_source)
            live->event_source->play(room, live);
        if (is_light(live) && light.count < ROOM_MAX_SHEETS) // a room's file may hold more
            light.live_sheets[light.count++] = live;
        else
            run_batch(&(struct step_batch){room, 1, {live}});
    }
    run_batch(&light);
}
