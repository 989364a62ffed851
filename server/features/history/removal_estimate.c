#include "features/history/removal_estimate.h"

#include <math.h>
#include <sys/param.h>
#include <unistd.h>

#include "api/message_def.h"
#include "features/history/catch_up.h"
#include "features/history/replay.h"
#include "room/send.h"

enum {
    RECENT_TICKS = 5 * TICKS_PER_S,
    KEYFRAME_LEAD_TICKS =
        15 * TICKS_PER_S, // a job starts at a keyframe, on average this long before it needs to
};
static const double FIXED_S = 1;        // to load a keyframe, and to put the result in place
static const double LEAST_SPEED = 0.15; // that a job's low priority can count on from a busy machine

// A job's speed, as a share of that of a live sheet, while the simulation's thread is this busy. That thread
// keeps about two cores occupied.
static double job_speed(double busy)
{
    double cores = fmax((double)sysconf(_SC_NPROCESSORS_ONLN), 2);
    return fmax(1 - busy * 2 / cores, LEAST_SPEED);
}

// The seconds of work that the sheet adds in a second, if it keeps time.
static double current_load(const struct live_sheet *live)
{
    uint32_t end = live->sheet->tick, from = MAX(end - MIN(end, RECENT_TICKS), live->work.first_tick);
    if (!live->clock.awake || from >= end)
        return 0;
    return work_record_seconds(&live->work, from, end) * TICKS_PER_S / (end - from);
}

void removal_estimate_answer(struct session *host, const struct client_message *message)
{
    const struct live_sheet *live = replay_source_named(host, message);
    if (!live)
        return;
    uint32_t since = message_integer(message, "since");
    bool measured = work_record_covers(&live->work, since);
    uint32_t from = measured ? since - MIN(since - live->work.first_tick, KEYFRAME_LEAD_TICKS) : since;
    double work = work_record_seconds(&live->work, from, live->sheet->tick);
    double busy = (double)host->room->server->metrics.busy_percent / 100;
    double load = fmin(current_load(live), busy), speed = job_speed(busy);
    bool gains = speed >= CATCH_UP_LEAST_LEAD * load;
    double pause = FIXED_S + (gains ? 0 : work / job_speed(busy - load));
    double seconds = gains ? FIXED_S + work / (speed - load) : pause + CATCH_UP_SAMPLE_S;
    send_to_session(host, json_pack("{ss sI sI sI sI sb}", "type", "removal_estimate", "sheet",
                                    (json_int_t)live->record.id, "since", (json_int_t)since, "seconds",
                                    (json_int_t)round(seconds), "pause_seconds", (json_int_t)round(pause),
                                    "measured", measured));
}
