#include "room/load_monitor.h"

#include <math.h>

#include "base/clock.h"
#include "event/event.h"

// Less than 1, so that new sheets are refused while those that are running still keep time. It is a share of
// the thread's own time, since turning sheets away would not cure a machine that is busy with something else.
static const double BUSY_SHARE = 0.75;
// There is time to spare from under the first share until over the second, so that using it does not end it.
static const double IDLE_SHARE = 0.4, UNHURRIED_SHARE = 0.65;
static const double BEHIND_PACE = 0.75, FULL_PACE = 0.95; // under the first it is behind, until the second
static const int64_t OVERLOADED_US = 10 * US_PER_S;
static const int64_t STALE_US = 5 * US_PER_S; // a sample so old says nothing of the present

void load_monitor_add_sample(struct load_monitor *load, struct load_sample sample)
{
    struct load_sample last = load->last;
    int64_t passed_us = sample.wall_us - last.wall_us;
    if (last.wall_us == 0 || passed_us > STALE_US) {
        *load = (struct load_monitor){sample, .pace = 1};
        return;
    }
    double ticks = (double)(sample.ticks - last.ticks);
    // A sheet that woke or fell asleep meanwhile was not due all its ticks.
    double due = fmin(sample.awake_sheets, last.awake_sheets) * TICKS_PER_S * (double)passed_us / US_PER_S;
    double share = (double)(sample.cpu_us - last.cpu_us) / (double)passed_us;
    double pace = due > 0 ? fmin(ticks / due, 1) : 1;
    bool spare = pace >= FULL_PACE && share < (load->has_time_to_spare ? UNHURRIED_SHARE : IDLE_SHARE);
    bool behind = load->is_behind ? pace < FULL_PACE : share >= BUSY_SHARE && pace < BEHIND_PACE;
    *load = (struct load_monitor){sample,
                                  share >= BUSY_SHARE ? load->busy_us + passed_us : 0,
                                  ticks > 0 ? (double)(sample.work_us - last.work_us) / ticks / US_PER_MS : 0,
                                  pace,
                                  spare,
                                  behind};
}

bool load_monitor_is_overloaded(const struct load_monitor *load)
{
    return load->busy_us >= OVERLOADED_US;
}

json_t *load_monitor_describe(const struct load_monitor *load)
{
    return json_pack("{ss sf sf si sb}", "type", "load", "tick_ms", round(load->tick_ms * 10) / 10, "pace",
                     round(load->pace * 20) / 20, "backlog", load->last.backlog, "strained",
                     load_monitor_is_overloaded(load));
}
