#include "stream/rate_control.h"

#include <math.h>

#include "base/clock.h"

static const double BYTES_PER_KBIT = 125;
static const double FIRST_KBIT = 2000, LEAST_KBIT = 64, CHOKED_KBIT = 300, MOST_KBIT = 40000; // a second
static const double UPDATE_BYTES = 12000, LEAST_GAP_S = 0.03, MOST_GAP_S = 0.1;
static const double SAVINGS = 1.5;  // the credit that can be saved up, in gaps
static const double QUEUE_S = 0.15; // what may be in flight beyond the shortest round trip
static const int64_t CLEAR_US = 30 * US_PER_MS, CONGESTED_US = 70 * US_PER_MS; // of delay beyond the shortest
static const double BOLD_SPEED_UP = 1.08, SPEED_UP = 1.03, GENTLEST_CUT = 0.8, HARDEST_CUT = 0.2;
static const int64_t FIRST_TRIP_US =
    150 * US_PER_MS; // a longer one is more likely a thin link than a far one
// Wi-Fi and tablets both stop for a moment now and then. Their late acknowledgements then come in a bunch.
static const int64_t HICCUP_US = 50 * US_PER_MS;
enum { CAUTIOUS_UPDATES = 16 }; // after a delay, since the link's limit is then near

static double gap_s(const struct pace *pace)
{
    return fmin(fmax(UPDATE_BYTES / pace->bytes_per_s, LEAST_GAP_S), MOST_GAP_S);
}

static double credit_at(const struct pace *pace, int64_t now_us)
{
    double earned = pace->bytes_per_s * (double)(now_us - pace->credited_us) / US_PER_S;
    return fmin(pace->credit + earned, pace->bytes_per_s * gap_s(pace) * SAVINGS);
}

void pace_init(struct pace *pace, int64_t now_us)
{
    *pace = (struct pace){
        .bytes_per_s = FIRST_KBIT * BYTES_PER_KBIT, .credited_us = now_us, .unclear_us = CLOCK_NEVER};
    pace->credit = UPDATE_BYTES;
    pace_cap(pace, 0);
}

void pace_cap(struct pace *pace, int kbit_per_s)
{
    pace->most_bytes_per_s = (kbit_per_s > 0 ? fmin(kbit_per_s, MOST_KBIT) : MOST_KBIT) * BYTES_PER_KBIT;
    pace->bytes_per_s = fmin(pace->bytes_per_s, pace->most_bytes_per_s);
}

static bool is_window_full(const struct pace *pace)
{
    double window_bytes = pace->bytes_per_s * ((double)pace->shortest_trip_us / US_PER_S + QUEUE_S);
    return pace->sent - pace->acknowledged == PACE_WINDOW || (double)pace->bytes_in_flight > window_bytes;
}

int64_t pace_ready_us(const struct pace *pace)
{
    if (is_window_full(pace))
        return CLOCK_NEVER;
    return pace->credited_us +
           (pace->credit < 0 ? (int64_t)(-pace->credit / pace->bytes_per_s * US_PER_S) : 0);
}

int64_t pace_gap_us(const struct pace *pace)
{
    return (int64_t)(gap_s(pace) * US_PER_S);
}

// Half of the window is kept for regular updates.
bool pace_may_hurry(const struct pace *pace)
{
    uint32_t most_in_flight = pace->delayed ? 1 : PACE_WINDOW / 2;
    return pace->sent - pace->acknowledged < most_in_flight && !is_window_full(pace) &&
           pace->credit > -pace->bytes_per_s * gap_s(pace);
}

int64_t pace_waiting_since_us(const struct pace *pace)
{
    return pace->sent == pace->acknowledged ? CLOCK_NEVER
                                            : pace->flight[(pace->acknowledged + 1) % PACE_WINDOW].sent_us;
}

bool pace_is_choked(const struct pace *pace)
{
    return pace->bytes_per_s < fmin(CHOKED_KBIT * BYTES_PER_KBIT, pace->most_bytes_per_s);
}

size_t pace_rate_limiter(const struct pace *pace, int64_t now_us)
{
    // Tiny updates would be mostly headers: borrow instead.
    return (size_t)fmax(credit_at(pace, now_us), pace->bytes_per_s * gap_s(pace) / 2);
}

void pace_send(struct pace *pace, size_t size, bool wanted_more, int64_t now_us)
{
    uint32_t slot = ++pace->sent % PACE_WINDOW;
    pace->flight[slot].sent_us = now_us;
    pace->flight[slot].size = size;
    pace->flight[slot].wanted_more = wanted_more;
    pace->credit = credit_at(pace, now_us) - (double)size;
    pace->credited_us = now_us;
    pace->bytes_in_flight += size;
}

static void adjust(struct pace *pace, int64_t queued_us, int64_t sent_us, bool wanted_more, int64_t now_us)
{
    pace->unclear_us = queued_us < CLEAR_US ? CLOCK_NEVER : clock_earlier(pace->unclear_us, now_us);
    pace->delayed = queued_us > CONGESTED_US;
    pace->clear_count = queued_us < CLEAR_US ? pace->clear_count + wanted_more : 0;
    if (sent_us < pace->slowed_us) // it left at the old rate, and says nothing of this one
        return;
    if (pace->delayed && now_us - pace->unclear_us > HICCUP_US) {
        double cut = fmax(fmin(QUEUE_S * US_PER_S / (double)queued_us, GENTLEST_CUT), HARDEST_CUT);
        pace->bytes_per_s =
            fmax(pace->bytes_per_s * cut, fmin(LEAST_KBIT * BYTES_PER_KBIT, pace->most_bytes_per_s));
        pace->slowed_us = now_us;
    } else if (queued_us < CLEAR_US && wanted_more) {
        bool bold = pace->slowed_us == 0 || pace->clear_count > CAUTIOUS_UPDATES;
        pace->bytes_per_s =
            fmin(pace->bytes_per_s * (bold ? BOLD_SPEED_UP : SPEED_UP), pace->most_bytes_per_s);
    }
}

void pace_acknowledge(struct pace *pace, uint32_t update, int64_t now_us)
{
    if (update <= pace->acknowledged || update > pace->sent)
        return;
    while (pace->acknowledged < update)
        pace->bytes_in_flight -= pace->flight[++pace->acknowledged % PACE_WINDOW].size;

    int64_t sent_us = pace->flight[update % PACE_WINDOW].sent_us, trip_us = now_us - sent_us;
    if (pace->shortest_trip_us == 0)
        pace->shortest_trip_us = clock_earlier(trip_us, FIRST_TRIP_US);
    else if (trip_us < pace->shortest_trip_us)
        pace->shortest_trip_us = trip_us;
    else if (pace->bytes_in_flight == 0) // forget slowly, in case the path has grown longer
        pace->shortest_trip_us += (trip_us - pace->shortest_trip_us) / 64;

    // On a link that is just fast enough, an update's own bytes take a while, and are no queue.
    double own_s = fmin((double)pace->flight[update % PACE_WINDOW].size / pace->bytes_per_s, MOST_GAP_S);
    int64_t queued_us = trip_us - pace->shortest_trip_us - (int64_t)(own_s / 2 * US_PER_S);
    adjust(pace, queued_us, sent_us, pace->flight[update % PACE_WINDOW].wanted_more, now_us);
}
