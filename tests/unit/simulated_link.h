// A link and the tablet behind it, on a simulated clock.
#pragma once

#include "base/clock.h"
#include "stream/rate_control.h"

struct link {
    double kbit_per_s;
    int64_t decode_us; // for each update
    int64_t free_us, drawn_us, acknowledged_us[PACE_WINDOW];
    // Figures, for the test to reset:
    double carried_kbit;
    int64_t longest_wait_us; // from sending an update until it is drawn
};

// Carries the update that the pace has just recorded.
static inline void link_carry(struct link *link, const struct pace *pace, size_t size, int64_t now_us)
{
    const int64_t trip_us = 20 * US_PER_MS;
    double kbit = (double)size / 125;
    link->free_us =
        (link->free_us > now_us ? link->free_us : now_us) + (int64_t)(kbit / link->kbit_per_s * US_PER_S);
    link->drawn_us = (link->drawn_us > link->free_us ? link->drawn_us : link->free_us) + link->decode_us;
    link->acknowledged_us[pace->sent % PACE_WINDOW] = link->drawn_us + trip_us;
    link->carried_kbit += kbit;
    if (link->drawn_us - now_us > link->longest_wait_us)
        link->longest_wait_us = link->drawn_us - now_us;
}

static inline void link_acknowledge(const struct link *link, struct pace *pace, int64_t now_us)
{
    while (pace->acknowledged < pace->sent &&
           link->acknowledged_us[(pace->acknowledged + 1) % PACE_WINDOW] <= now_us)
        pace_acknowledge(pace, pace->acknowledged + 1, now_us);
}
