// How one viewer's link is doing. The streamer writes it, and any thread may read it.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "base/clock.h"

struct gauge {
    atomic_int_least64_t waiting_since_us; // for an acknowledgement, or CLOCK_NEVER
    atomic_bool choked;
};

static inline bool gauge_is_poor(const struct gauge *gauge, int64_t now_us)
{
    return gauge->choked || gauge->waiting_since_us < now_us - US_PER_S;
}
