// A limit on how often something may happen, in one number: the time by which all that has happened so far
// will be forgiven. Zeroed, nothing is owed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct rate {
    int burst;
    int64_t gap_us; // between turns, once the burst is spent
};

struct allowance {
    int64_t forgiven_us;
};

// How long until the next turn. 0 if it may be taken now.
static inline int64_t allowance_wait_us(struct allowance allowance, struct rate rate, int64_t now_us)
{
    int64_t wait_us = allowance.forgiven_us - (rate.burst - 1) * rate.gap_us - now_us;
    return wait_us > 0 ? wait_us : 0;
}

// False, and nothing is taken, if it is too soon.
static inline bool allowance_take(struct allowance *allowance, struct rate rate, int64_t now_us)
{
    if (allowance_wait_us(*allowance, rate, now_us) > 0)
        return false;
    allowance->forgiven_us =
        (allowance->forgiven_us > now_us ? allowance->forgiven_us : now_us) + rate.gap_us;
    return true;
}
