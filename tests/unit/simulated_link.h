// A link and the tablet behind it, on a simulated clock.
#pragma once

#include "base/clock.h"
#include "stream/rate_control.h"

struct simulated_link {
    double kbit_per_s;
    int64_t decode_us; // for each update
    int64_t free_us, drawn_us, acknowledged_us[RATE_CONTROL_WINDOW];
    // Measurements, for the test to reset:
    double carried_kbit;
    int64_t longest_wait_us; // from sending an update until it is drawn
};

// Carries the update that rate control has just recorded.
static inline void link_carry(struct simulated_link *link, const struct rate_control *rate, size_t size,
                              int64_t now_us)
{
    const int64_t rtt_us = 20 * US_PER_MS;
    double kbit = (double)size / 125;
    link->free_us =
        (link->free_us > now_us ? link->free_us : now_us) + (int64_t)(kbit / link->kbit_per_s * US_PER_S);
    link->drawn_us = (link->drawn_us > link->free_us ? link->drawn_us : link->free_us) + link->decode_us;
    link->acknowledged_us[rate->sent % RATE_CONTROL_WINDOW] = link->drawn_us + rtt_us;
    link->carried_kbit += kbit;
    if (link->drawn_us - now_us > link->longest_wait_us)
        link->longest_wait_us = link->drawn_us - now_us;
}

static inline void link_acknowledge(const struct simulated_link *link, struct rate_control *rate,
                                    int64_t now_us)
{
    while (rate->acknowledged < rate->sent &&
           link->acknowledged_us[(rate->acknowledged + 1) % RATE_CONTROL_WINDOW] <= now_us)
        rate_control_acknowledge(rate, rate->acknowledged + 1, now_us);
}
