// A sheet with much to do shares each of its passes among the threads. One with little has passes too short
// for that, so such sheets go abreast instead, a thread each: thirty pupils with a sheet each are the case.
#include "room/ticks.h"

#include "base/clock.h"
#include "compute/compute.h"
#include "room/demo.h"
#include "room/show.h"

enum { LIGHT_TILES = 128 }; // of wet ink, which one thread steps in about 2 ms

struct party {
    struct room *room;
    size_t count;
    struct easel *easels[ROOM_MAX_SHEETS];
};

// Changes only the easel, and the members who watch it.
static void step_and_show(void *context, size_t index)
{
    const struct party *party = context;
    struct easel *easel = party->easels[index];
    easel_step(easel, party->room->services, clock_now_us());
    easel->changing_tiles = easel_take_damage(easel);
    bool unwatched = easel->record.spec.kind->moves_everywhere && !room_watches(party->room, easel);
    easel->awake = easel->demo || !(unwatched || sheet_at_rest(easel->sheet));
    show_viewers(party->room, easel);
}

static void run_party(struct party *party)
{
    compute_each(party->room->services->compute, step_and_show, party, party->count);
    for (size_t i = 0; i < party->count; i++)
        show_track(party->room, party->easels[i]);
}

static bool is_light(const struct easel *easel)
{
    return !easel->record.spec.kind->moves_everywhere && !easel->replay &&
           easel->changing_tiles <= LIGHT_TILES;
}

static int count_waking(const struct room *room)
{
    int count = 0;
    for (const struct easel *easel = room->easels; easel; easel = easel->next)
        count += easel->awake && !easel->record.spec.kind->moves_everywhere;
    return count;
}

void ticks_run(struct room *room)
{
    struct party light = {.room = room};
    room->waking = count_waking(room);
    for (struct easel *easel = room->easels; easel; easel = easel->next) {
        if (!easel->awake || clock_now_us() < easel->tick_us)
            continue;
        demo_play(room, easel);
        if (is_light(easel) && light.count < ROOM_MAX_SHEETS) // a room's file may hold more
            light.easels[light.count++] = easel;
        else
            run_party(&(struct party){room, 1, {easel}});
    }
    run_party(&light);
}
