#include "stream/rate_control.h"

#include <math.h>

#include "base/clock.h"

static const double INITIAL_KBIT = 2000, MIN_KBIT = 64, STARVED_KBIT = 300,
                    DEFAULT_CAP_KBIT = 40000; // per second
static const double UPDATE_BYTES = 12000, MIN_INTERVAL_S = 0.03, MAX_INTERVAL_S = 0.1;
static const double MAX_CREDIT_INTERVALS = 1.5; // how much credit can be saved up
static const double QUEUE_S = 0.15;             // what may be in flight beyond the shortest round trip
// Delays beyond the shortest round trip: under the first the rate may rise, and over the second it falls.
static const int64_t PROMPT_US = 30 * US_PER_MS, CONGESTED_US = 70 * US_PER_MS;
static const double FAST_INCREASE = 1.08, SLOW_INCREASE = 1.03;
static const double MILDEST_DECREASE = 0.8, STRONGEST_DECREASE = 0.2;
// A longer first round trip more likely means a slow link than a distant one.
static const int64_t MAX_INITIAL_RTT_US = 150 * US_PER_MS;
// Wi-Fi and tablets both stop for a moment now and then. Their late acknowledgements then come in a bunch.
static const int64_t STALL_US = 50 * US_PER_MS;
enum { CAUTIOUS_UPDATES = 16 }; // of slow increase after a delay, when the link's limit is near

static double interval_s(const struct rate_control *rate)
{
    return fmin(fmax(UPDATE_BYTES / rate->bytes_per_s, MIN_INTERVAL_S), MAX_INTERVAL_S);
}

static double credit_at(const struct rate_control *rate, int64_t now_us)
{
    double earned = rate->bytes_per_s * (double)(now_us - rate->credited_us) / US_PER_S;
    return fmin(rate->credit + earned, rate->bytes_per_s * interval_s(rate) * MAX_CREDIT_INTERVALS);
}

void rate_control_init(struct rate_control *rate, int64_t now_us)
{
    *rate = (struct rate_control){
        .bytes_per_s = INITIAL_KBIT * BYTES_PER_KBIT, .credited_us = now_us, .late_since_us = CLOCK_NEVER};
    rate->credit = UPDATE_BYTES;
    rate_control_set_cap(rate, 0);
}

void rate_control_set_cap(struct rate_control *rate, int kbit_per_s)
{
    rate->max_bytes_per_s = (kbit_per_s > 0 ? kbit_per_s : DEFAULT_CAP_KBIT) * BYTES_PER_KBIT;
    rate->bytes_per_s = fmin(rate->bytes_per_s, rate->max_bytes_per_s);
}

static bool is_window_full(const struct rate_control *rate)
{
    double window_bytes = rate->bytes_per_s * ((double)rate->min_rtt_us / US_PER_S + QUEUE_S);
    return rate->sent - rate->acknowledged == RATE_CONTROL_WINDOW ||
           (double)rate->bytes_in_flight > window_bytes;
}

int64_t rate_control_ready_us(const struct rate_control *rate)
{
    if (is_window_full(rate))
        return CLOCK_NEVER;
    return rate->credited_us +
           (rate->credit < 0 ? (int64_t)(-rate->credit / rate->bytes_per_s * US_PER_S) : 0);
}

int64_t rate_control_interval_us(const struct rate_control *rate)
{
    return (int64_t)(interval_s(rate) * US_PER_S);
}

// Half of the window is kept for regular updates.
bool rate_control_may_send_early(const struct rate_control *rate)
{
    uint32_t max_in_flight = rate->congested ? 1 : RATE_CONTROL_WINDOW / 2;
    return rate->sent - rate->acknowledged < max_in_flight && !is_window_full(rate) &&
           rate->credit > -rate->bytes_per_s * interval_s(rate);
}

int64_t rate_control_waiting_since_us(const struct rate_control *rate)
{
    return rate->sent == rate->acknowledged
               ? CLOCK_NEVER
               : rate->in_flight[(rate->acknowledged + 1) % RATE_CONTROL_WINDOW].sent_us;
}

bool rate_control_is_starved(const struct rate_control *rate)
{
    return rate->bytes_per_s < fmin(STARVED_KBIT * BYTES_PER_KBIT, rate->max_bytes_per_s);
}

size_t rate_control_budget(const struct rate_control *rate, int64_t now_us)
{
    // Tiny updates would be mostly headers: borrow instead.
    return (size_t)fmax(credit_at(rate, now_us), rate->bytes_per_s * interval_s(rate) / 2);
}

void rate_control_record_sent(struct rate_control *rate, size_t size, bool wanted_more, int64_t now_us)
{
    uint32_t slot = ++rate->sent % RATE_CONTROL_WINDOW;
    rate->in_flight[slot].sent_us = now_us;
    rate->in_flight[slot].size = size;
    rate->in_flight[slot].wanted_more = wanted_more;
    rate->credit = credit_at(rate, now_us) - (double)size;
    rate->credited_us = now_us;
    rate->bytes_in_flight += size;
}

static void adjust_rate(struct rate_control *rate, int64_t queued_us, int64_t sent_us, bool wanted_more,
                        int64_t now_us)
{
    rate->late_since_us = queued_us < PROMPT_US ? CLOCK_NEVER : clock_earlier(rate->late_since_us, now_us);
    rate->congested = queued_us > CONGESTED_US;
    rate->prompt_count = queued_us < PROMPT_US ? rate->prompt_count + wanted_more : 0;
    if (sent_us < rate->decreased_us) // it left at the old rate, and says nothing of this one
        return;
    if (rate->congested && now_us - rate->late_since_us > STALL_US) {
        double factor =
            fmax(fmin(QUEUE_S * US_PER_S / (double)queued_us, MILDEST_DECREASE), STRONGEST_DECREASE);
        rate->bytes_per_s =
            fmax(rate->bytes_per_s * factor, fmin(MIN_KBIT * BYTES_PER_KBIT, rate->max_bytes_per_s));
        rate->decreased_us = now_us;
    } else if (queued_us < PROMPT_US && wanted_more) {
        bool fast = rate->decreased_us == 0 || rate->prompt_count > CAUTIOUS_UPDATES;
        rate->bytes_per_s =
            fmin(rate->bytes_per_s * (fast ? FAST_INCREASE : SLOW_INCREASE), rate->max_bytes_per_s);
    }
}

void rate_control_acknowledge(struct rate_control *rate, uint32_t update, int64_t now_us)
{
    if (update <= rate->acknowledged || update > rate->sent)
        return;
    while (rate->acknowledged < update)
        rate->bytes_in_flight -= rate->in_flight[++rate->acknowledged % RATE_CONTROL_WINDOW].size;

    int64_t sent_us = rate->in_flight[update % RATE_CONTROL_WINDOW].sent_us, rtt_us = now_us - sent_us;
    if (rate->min_rtt_us == 0)
        rate->min_rtt_us = clock_earlier(rtt_us, MAX_INITIAL_RTT_US);
    else if (rtt_us < rate->min_rtt_us)
        rate->min_rtt_us = rtt_us;
    else if (rate->bytes_in_flight == 0) // forget slowly, in case the path has grown longer
        rate->min_rtt_us += (rtt_us - rate->min_rtt_us) / 64;

    // On a link that is just fast enough, sending the update itself takes a while, which is not queueing.
    double transmit_s =
        fmin((double)rate->in_flight[update % RATE_CONTROL_WINDOW].size / rate->bytes_per_s, MAX_INTERVAL_S);
    int64_t queued_us = rtt_us - rate->min_rtt_us - (int64_t)(transmit_s / 2 * US_PER_S);
    adjust_rate(rate, queued_us, sent_us, rate->in_flight[update % RATE_CONTROL_WINDOW].wanted_more, now_us);
}
