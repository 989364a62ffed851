// What the instruments show, as the members of a `readings` message (protocol/waves.md).
// None of this is part of the sheet's state.
#pragma once

#include "sheet/waves/detector.h"
#include "sheet/waves/marker.h"

struct instant {
    double time, stopwatch;
    struct traces traces;
};

// The dials at one moment.
struct glance {
    struct instant instant;
    float dials[DIAL_ROWS][TRACE_SAMPLES];
};

struct readings {
    struct compute_readback *readback; // of the dials
    bool stale;                        // the sheet has changed since the dials were last asked for
    bool awaited;                      // they are on their way from the GPU
    bool arrived;                      // `latest` is filled in
    struct instant asked;
    struct glance latest;
    struct detector detector;

    // What has been sent.
    json_int_t number; // of the last news
    json_t *told;
    uint64_t told_samples;
    uint32_t told_marks[MARKS_MAX][2]; // the number of each stroke, and its points
    int screen_wait;                   // readings until the screen's graph is next due
};

struct wave;

void readings_init(struct readings *readings, struct compute_field *dials);
void readings_free(struct readings *readings);

// A new object with what has changed since the last call, or NULL if nothing has. It never waits: on a GPU
// it reports the dials as they were at the call before.
json_t *readings_news(struct wave *wave);

// A new object with everything, as of the last news. NULL if there has been none.
json_t *readings_whole(struct wave *wave);

// Reads the dials as they are now, and waits for the GPU. The caller frees it.
struct glance *readings_glance(struct wave *wave);
