// A sheet with much to do shares each of its passes among the threads. One with little has passes too short
// for that, so such sheets go abreast instead, a thread each: thirty pupils with a sheet each are the case.
#include "room/tick.h"

#include "base/clock.h"
#include "compute/compute.h"
#include "features/demo/demo.h"
#include "room/render.h"

enum { LIGHT_TILES = 128 }; // of wet ink, which one thread steps in about 2 ms

struct step_batch {
    struct room *room;
    size_t count;
    struct live_sheet *live_sheets[ROOM_MAX_SHEETS];
};

// Changes only the live sheet, and the sessions who watch it.
static void step_and_render(void *context, size_t index)
{
    const struct step_batch *batch = context;
    struct live_sheet *live = batch->live_sheets[index];
    sheet_clock_step(live, batch->room->server, clock_now_us());
    live->changing_tiles = render_take_damage(live);
    bool unwatched = live->record.spec.kind->traits.pauses_unwatched && !room_is_watching(batch->room, live);
    live->awake = live->demo || !(unwatched || sheet_at_rest(live->sheet));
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
    return live->record.spec.kind->traits.cost_follows_damage && !live->replay &&
           live->changing_tiles <= LIGHT_TILES;
}

static int count_awake_ink_sheets(const struct room *room)
{
    int count = 0;
    for (const struct live_sheet *live = room->live_sheets; live; live = live->next)
        count += live->awake && !live->record.spec.kind->traits.changes_everywhere;
    return count;
}

void tick_room(struct room *room)
{
    struct step_batch light = {.room = room};
    room->awake_ink_sheets = count_awake_ink_sheets(room);
    for (struct live_sheet *live = room->live_sheets; live; live = live->next) {
        if (!live->awake || clock_now_us() < live->tick_us)
            continue;
        demo_play(room, live);
        if (is_light(live) && light.count < ROOM_MAX_SHEETS) // a room's file may hold more
            light.live_sheets[light.count++] = live;
        else
            run_batch(&(struct step_batch){room, 1, {live}});
    }
    run_batch(&light);
}
