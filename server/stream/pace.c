#include "stream/pace.h"

#include <math.h>

#include "base/clock.h"

static const double BYTES_PER_KBIT = 125;
static const double FIRST_KBIT = 4000, LEAST_KBIT = 64, MOST_KBIT = 40000; // a second
static const double BURST_S = 0.05;                                        // the credit that can be saved up
static const double QUEUE_S = 0.15; // what may be in flight beyond the shortest round trip
static const int64_t CLEAR_US = 40 * US_PER_MS, CONGESTED_US = 80 * US_PER_MS; // of delay beyond the shortest
static const double SPEED_UP = 1.04, GENTLEST_CUT = 0.75, HARDEST_CUT = 0.2;

void pace_init(struct pace *pace, int64_t now_us)
{
    *pace = (struct pace){.bytes_per_s = FIRST_KBIT * BYTES_PER_KBIT, .credited_us = now_us};
    pace->credit = pace->bytes_per_s * BURST_S;
    pace_cap(pace, 0);
}

void pace_cap(struct pace *pace, int kbit_per_s)
{
    pace->most_bytes_per_s = (kbit_per_s > 0 ? fmin(kbit_per_s, MOST_KBIT) : MOST_KBIT) * BYTES_PER_KBIT;
    pace->bytes_per_s = fmin(pace->bytes_per_s, pace->most_bytes_per_s);
}

int64_t pace_ready_us(const struct pace *pace)
{
    double window_bytes = pace->bytes_per_s * ((double)pace->shortest_trip_us / US_PER_S + QUEUE_S);
    if (pace->sent - pace->acknowledged == PACE_WINDOW || (double)pace->bytes_in_flight > window_bytes)
        return CLOCK_NEVER;
    return pace->credited_us + (int64_t)ceil(fmax(-pace->credit, 0) / pace->bytes_per_s * US_PER_S);
}

size_t pace_allowance(struct pace *pace, int64_t now_us)
{
    double earned = pace->bytes_per_s * (double)(now_us - pace->credited_us) / US_PER_S;
    double burst = pace->bytes_per_s * BURST_S;
    pace->credit = fmin(pace->credit + earned, burst);
    pace->credited_us = now_us;
    return (size_t)fmax(pace->credit, burst / 2); // tiny updates would be mostly headers: borrow instead
}

void pace_send(struct pace *pace, size_t size, bool wanted_more, int64_t now_us)
{
    uint32_t slot = ++pace->sent % PACE_WINDOW;
    pace->flight[slot].sent_us = now_us;
    pace->flight[slot].size = size;
    pace->flight[slot].wanted_more = wanted_more;
    pace->credit -= (double)size;
    pace->bytes_in_flight += size;
}

void pace_acknowledge(struct pace *pace, uint32_t update, int64_t now_us)
{
    if (update <= pace->acknowledged || update > pace->sent)
        return;
    while (pace->acknowledged < update)
        pace->bytes_in_flight -= pace->flight[++pace->acknowledged % PACE_WINDOW].size;

    int64_t sent_us = pace->flight[update % PACE_WINDOW].sent_us, trip_us = now_us - sent_us;
    if (pace->shortest_trip_us == 0 || trip_us < pace->shortest_trip_us)
        pace->shortest_trip_us = trip_us;
    else if (pace->bytes_in_flight == 0) // forget slowly, in case the path has grown longer
        pace->shortest_trip_us += (trip_us - pace->shortest_trip_us) / 64;

    int64_t queued_us = trip_us - pace->shortest_trip_us;
    if (sent_us < pace->slowed_us) // it left at the old rate, and says nothing of this one
        return;
    if (queued_us > CONGESTED_US) {
        double cut = fmax(fmin(QUEUE_S * US_PER_S / (double)queued_us, GENTLEST_CUT), HARDEST_CUT);
        pace->bytes_per_s = fmax(pace->bytes_per_s * cut, LEAST_KBIT * BYTES_PER_KBIT);
        pace->slowed_us = now_us;
    } else if (queued_us < CLEAR_US && pace->flight[update % PACE_WINDOW].wanted_more) {
        pace->bytes_per_s = fmin(pace->bytes_per_s * SPEED_UP, pace->most_bytes_per_s);
    }
}
