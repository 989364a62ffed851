#include "hub/room_run.h"

#include "base/clock.h"
#include "features/class/seating.h"
#include "features/history/history.h"
#include "features/waves/waves.h"
#include "room/autosave.h"
#include "room/bandwidth.h"
#include "room/brush_report.h"
#include "room/input.h"
#include "room/render.h"
#include "room/residency.h"
#include "room/rights.h"
#include "room/roster.h"
#include "room/send.h"
#include "room/sheet_list.h"
#include "room/sheet_work.h"
#include "room/tick.h"

static const int64_t LOAD_GAP_US = US_PER_S;

static int64_t run_live_sheet(struct room *room, struct live_sheet *live)
{
    int64_t now_us = clock_now_us();
    if (sheet_work_check(room, live))
        return now_us;
    if (now_us >= live->render.due_us) {
        render_viewers(room, live);
        render_track(room, live);
    }
    int64_t due_us = clock_earlier(live->render.due_us, send_changes(room, live, now_us));
    due_us = clock_earlier(due_us, autosave_keyframe_when_due(room, live, now_us));
    due_us = clock_earlier(due_us, waves_run(room, live, now_us));
    due_us = clock_earlier(due_us, brush_report_run(room, live, now_us));
    if (live->clock.awake)
        due_us = clock_earlier(due_us, live->clock.tick_us);
    return due_us;
}

static int64_t run_replay_sheet(struct room *room, struct live_sheet *live)
{
    int64_t now_us = clock_now_us();
    if (now_us >= live->render.due_us)
        render_viewers(room, live);
    return clock_earlier(live->render.due_us, send_changes(room, live, now_us));
}

static int64_t monitor_load(struct room *room, int64_t now_us)
{
    const struct metrics *metrics = &room->server->metrics;
    if (room->sessions && now_us >= room->load.last.wall_us + LOAD_GAP_US) {
        load_monitor_add_sample(&room->load, (struct load_sample){now_us, clock_thread_us(), metrics->ticks,
                                                                  metrics->step_us + metrics->shade_us,
                                                                  metrics->awake_sheets, metrics->backlog});
        send_to(room, (struct audience){.hosts = true}, load_monitor_describe(&room->load));
    }
    return room->sessions ? room->load.last.wall_us + LOAD_GAP_US : CLOCK_NEVER;
}

static int64_t run_features(struct room *room)
{
    int64_t due_us = history_run(room);
    due_us = clock_earlier(due_us, seating_run(room));
    if (room_free_removed_sheet(room))
        due_us = 0;
    autosave_report(room);
    rights_update(room);
    bandwidth_update(room);
    return due_us;
}

// A task that copies a sheet first finishes its tick, all at once. So long steps go before the tasks.
int64_t room_run(struct room *room)
{
    bool resumed = room->stepping != NULL, ticks_first = resumed || room->has_long_steps;
    int64_t due_us = ticks_first ? CLOCK_NEVER : run_features(room);
    if (!tick_room(room))
        return clock_now_us();
    room->has_long_steps = resumed;
    if (ticks_first)
        due_us = run_features(room);
    for (struct live_sheet *live = room->live_sheets; live; live = live->next)
        if (!live->unloaded)
            due_us = clock_earlier(due_us, run_live_sheet(room, live));
    for (struct live_sheet *live = room->replay_sheets; live; live = live->next)
        due_us = clock_earlier(due_us, run_replay_sheet(room, live));
    due_us = clock_earlier(due_us, residency_run(room));
    int64_t now_us = clock_now_us();
    if (now_us >= room->flush_us)
        autosave_flush(room);
    due_us = clock_earlier(due_us, clock_earlier(roster_run(room, now_us), monitor_load(room, now_us)));
    due_us = clock_earlier(due_us, input_report(room, now_us));
    return clock_earlier(due_us, room->flush_us);
}
