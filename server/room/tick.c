// A sheet with much to do shares each of its passes among the threads. One with little has passes too short
// for that, so such sheets go abreast instead, a thread each: thirty pupils with a sheet each are the case.
#include "room/tick.h"

#include "base/clock.h"
#include "compute/compute.h"
#include "features/demo/demo.h"
#include "room/render.h"

enum { LIGHT_TILES = 128 }; // of wet ink, which one thread steps in about 2 ms

struct party {
    struct room *room;
    size_t count;
    struct live_sheet *live_sheets[ROOM_MAX_SHEETS];
};

// Changes only the live sheet, and the sessions who watch it.
static void step_and_show(void *context, size_t index)
{
    const struct party *party = context;
    struct live_sheet *live = party->live_sheets[index];
    live_sheet_step(live, party->room->server, clock_now_us());
    live->changing_tiles = live_sheet_take_damage(live);
    bool unwatched = live->record.spec.kind->traits.pauses_unwatched && !room_watches(party->room, live);
    live->awake = live->demo || !(unwatched || sheet_at_rest(live->sheet));
    render_viewers(party->room, live);
}

static void run_party(struct party *party)
{
    compute_each(party->room->server->compute, step_and_show, party, party->count);
    for (size_t i = 0; i < party->count; i++)
        render_track(party->room, party->live_sheets[i]);
}

static bool is_light(const struct live_sheet *live)
{
    return live->record.spec.kind->traits.cost_follows_damage && !live->replay &&
           live->changing_tiles <= LIGHT_TILES;
}

static int count_waking(const struct room *room)
{
    int count = 0;
    for (const struct live_sheet *live = room->live_sheets; live; live = live->next)
        count += live->awake && !live->record.spec.kind->traits.changes_everywhere;
    return count;
}

void tick_room(struct room *room)
{
    struct party light = {.room = room};
    room->waking = count_waking(room);
    for (struct live_sheet *live = room->live_sheets; live; live = live->next) {
        if (!live->awake || clock_now_us() < live->tick_us)
            continue;
        demo_play(room, live);
        if (is_light(live) && light.count < ROOM_MAX_SHEETS) // a room's file may hold more
            light.live_sheets[light.count++] = live;
        else
            run_party(&(struct party){room, 1, {live}});
    }
    run_party(&light);
}
