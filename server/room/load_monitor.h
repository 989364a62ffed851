// How hard the simulation is working, as a room's hosts are told it. The clocks are passed in.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

// Running totals of the whole server, but for the last two.
struct load_sample {
    int64_t wall_us, cpu_us; // the second is the simulation's thread's
    uint64_t ticks, work_us;
    unsigned awake_sheets, backlog;
};

struct load_monitor { // zeroed, it knows nothing yet
    struct load_sample last;
    int64_t busy_us; // for how long it has been busy without a break
    double tick_ms, pace;
    bool has_time_to_spare; // it could do half as much again
    bool is_behind;         // it is busy, and has lost much of its pace
};

void load_monitor_add_sample(struct load_monitor *load, struct load_sample sample);
bool load_monitor_is_overloaded(const struct load_monitor *load);
// A new `load` message.
json_t *load_monitor_describe(const struct load_monitor *load);
