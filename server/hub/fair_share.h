// Shares the simulation's time between rooms. While it is short, those that have had more than another wait
// for it to catch up, so a room that needs less than an equal share keeps its pace beside any other. The
// clock is passed in.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/clock.h"

struct fair_share {
    int64_t due_us;  // when the room said that it next has work
    int64_t lead_us; // the time that it has had, beyond the least served room
};

// A round starts by finding the least lead among the rooms that are due: fold this over them, from
// CLOCK_NEVER.
static inline int64_t fair_share_least_lead(const struct fair_share *share, int64_t least_us, int64_t now_us)
{
    return share->due_us <= now_us ? clock_earlier(least_us, share->lead_us) : least_us;
}

// Whether the room runs in that round. A slight lead does not count, or rooms would take turns at nothing.
static inline bool fair_share_begin(struct fair_share *share, int64_t least_us)
{
    share->lead_us = share->lead_us > least_us ? share->lead_us - least_us : 0;
    return share->lead_us <= 2 * US_PER_MS;
}

static inline void fair_share_end(struct fair_share *share, int64_t took_us, int64_t due_us)
{
    share->lead_us += took_us;
    share->due_us = due_us;
}
