// How many bytes one viewer may be sent, and when. Acknowledgements come after drawing, so a
// slow link and a slow tablet look alike: both stretch the round trip, and the rate falls until it is short
// again.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static const double BYTES_PER_KBIT = 125;
enum { RATE_CONTROL_WINDOW = 16 }; // the most updates that may be unacknowledged

struct rate_control {
    double bytes_per_s, max_bytes_per_s;
    double credit; // bytes; negative after a large update
    int64_t credited_us, decreased_us;
    int64_t min_rtt_us;
    bool congested;              // the last acknowledgement came late
    int64_t late_since_us;       // since when none has been prompt, or CLOCK_NEVER
    uint32_t prompt_count;       // of prompt ones in a row, for updates that wanted more
    uint32_t sent, acknowledged; // update numbers
    size_t bytes_in_flight;
    struct {
        int64_t sent_us;
        size_t size;
        bool wanted_more;
    } in_flight[RATE_CONTROL_WINDOW];
};

void rate_control_init(struct rate_control *rate, int64_t now_us);
// 0 removes the cap.
void rate_control_set_cap(struct rate_control *rate, int kbit_per_s);

// When the next update may leave. CLOCK_NEVER while that waits on an acknowledgement.
int64_t rate_control_ready_us(const struct rate_control *rate);
// How long to leave between regular updates, so that each is worth its cost to decode.
int64_t rate_control_interval_us(const struct rate_control *rate);
// Whether a small update may leave at once, on credit.
bool rate_control_may_send_early(const struct rate_control *rate);
// When the oldest unacknowledged update left, or CLOCK_NEVER.
int64_t rate_control_waiting_since_us(const struct rate_control *rate);
// Whether congestion, rather than a cap, keeps the rate so low that painting suffers.
bool rate_control_is_starved(const struct rate_control *rate);
// The size in bytes that an update leaving now should keep to. It is never 0.
size_t rate_control_budget(const struct rate_control *rate, int64_t now_us);
// Records update number `sent` + 1. `wanted_more`: a larger budget would have been used.
void rate_control_record_sent(struct rate_control *rate, size_t size, bool wanted_more, int64_t now_us);
// Numbers that are not in flight are ignored.
void rate_control_acknowledge(struct rate_control *rate, uint32_t update, int64_t now_us);
