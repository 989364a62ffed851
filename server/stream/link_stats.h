// How one viewer's link is doing. The streamer writes it, and any thread may read it.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "base/clock.h"

struct link_stats {
    atomic_int_least64_t waiting_since_us; // for an acknowledgement, or CLOCK_NEVER
    atomic_bool starved;                   // see rate_control_is_starved
};

static inline bool link_stats_is_poor(const struct link_stats *link_stats, int64_t now_us)
{
    return link_stats->starved || link_stats->waiting_since_us < now_us - US_PER_S;
}
