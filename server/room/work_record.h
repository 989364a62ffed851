// How long each part of a live sheet's history took to simulate, which tells how long simulating it again
// will take. It is kept in memory only, so it knows nothing of the time before the room was opened.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"

struct work_record { // zeroed, it knows nothing
    uint32_t first_tick;
    struct buffer periods; // for each period from `first_tick` on, its microseconds as an int64_t
};

// A tick that does not follow on from the record, as after a rewind, discards what no longer applies.
void work_record_add(struct work_record *record, uint32_t tick, int64_t work_us);
// Whether it knows the work from that tick on.
bool work_record_covers(const struct work_record *record, uint32_t from);
// The seconds of work between two ticks. Those before the record count as taking as long as they lasted.
double work_record_seconds(const struct work_record *record, uint32_t from, uint32_t until);
void work_record_free(struct work_record *record);
