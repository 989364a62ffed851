// How many bytes one viewer may be sent, and when. Acknowledgements come after drawing, so a slow link and
// a slow tablet look alike: both stretch the round trip, and the rate falls until it is short again.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PACE_WINDOW = 16 }; // unacknowledged updates

struct pace {
    double bytes_per_s, most_bytes_per_s;
    double credit; // bytes; negative after a large update
    int64_t credited_us, slowed_us;
    int64_t shortest_trip_us;
    bool delayed;                // the last acknowledgement came late
    int64_t unclear_us;          // since when none has been prompt, or CLOCK_NEVER
    uint32_t clear_count;        // of prompt ones in a row, for updates that wanted more
    uint32_t sent, acknowledged; // update numbers
    size_t bytes_in_flight;
    struct {
        int64_t sent_us;
        size_t size;
        bool wanted_more;
    } flight[PACE_WINDOW];
};

void pace_init(struct pace *pace, int64_t now_us);
// 0 lifts the viewer's own cap.
void pace_cap(struct pace *pace, int kbit_per_s);

// When the next update may leave. CLOCK_NEVER while that waits on an acknowledgement.
int64_t pace_ready_us(const struct pace *pace);
// How long to leave between regular updates, so that each is worth its cost to decode.
int64_t pace_gap_us(const struct pace *pace);
// Whether a small update may leave at once, on credit.
bool pace_may_hurry(const struct pace *pace);
// When the oldest unacknowledged update left, or CLOCK_NEVER.
int64_t pace_waiting_since_us(const struct pace *pace);
// Whether delay, rather than a cap, holds the rate where painting suffers.
bool pace_is_choked(const struct pace *pace);
// The size that an update leaving now should keep to. It is never 0.
size_t pace_rate_limiter(const struct pace *pace, int64_t now_us);
// Records update number `sent` + 1. `wanted_more`: a larger rate limiter would have been used.
void pace_send(struct pace *pace, size_t size, bool wanted_more, int64_t now_us);
// Numbers that are not in flight are ignored.
void pace_acknowledge(struct pace *pace, uint32_t update, int64_t now_us);
