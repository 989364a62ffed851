// A limit on how often something may happen: a leaky bucket, held as the time at which it will be empty.
// Zeroed, it is empty.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct rate {
    int burst;
    int64_t gap_us; // between uses, once the burst is spent
};

struct rate_limiter {
    int64_t empty_at_us;
};

// How long until the next use. 0 if it is allowed now.
static inline int64_t rate_limiter_wait_us(struct rate_limiter limiter, struct rate rate, int64_t now_us)
{
    int64_t wait_us = limiter.empty_at_us - (rate.burst - 1) * rate.gap_us - now_us;
    return wait_us > 0 ? wait_us : 0;
}

// False, and nothing is taken, if it is too soon.
static inline bool rate_limiter_take(struct rate_limiter *limiter, struct rate rate, int64_t now_us)
{
    if (rate_limiter_wait_us(*limiter, rate, now_us) > 0)
        return false;
    limiter->empty_at_us = (limiter->empty_at_us > now_us ? limiter->empty_at_us : now_us) + rate.gap_us;
    return true;
}
