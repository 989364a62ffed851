// What the instruments show, as the members of a `readings` message (protocol/waves.md).
// None of this is part of the sheet's state.
#pragma once

#include "sheet/waves/detector.h"
#include "sheet/waves/marker.h"

struct instrument_status {
    double time, stopwatch;
    struct traces traces;
};

// The instruments' values at one tick.
struct instrument_values {
    struct instrument_status status;
    float instrument_data[INSTRUMENT_ROWS][TRACE_SAMPLES];
};

struct readings {
    struct compute_readback *readback; // of the instrument data
    bool stale;                        // the sheet has changed since the data was last asked for
    bool awaited;                      // it is on its way from the GPU
    bool arrived;                      // `latest` is filled in
    struct instrument_status asked;
    struct instrument_values latest;
    struct detector detector;

    // What has been sent.
    json_int_t number; // of the last message
    json_t *sent;
    uint64_t sent_samples;
    uint32_t sent_strokes[MARKER_MAX_STROKES][2]; // the number of each stroke, and its points
    int screen_wait;                              // readings until the screen's graph is next due
};

struct wave;

void readings_init(struct readings *readings, struct compute_field *instrument_data);
void readings_free(struct readings *readings);

// A new object with what has changed since the last call, or NULL if nothing has. It never waits: on a GPU
// it reports the instrument data as it was at the call before.
json_t *readings_take_changes(struct wave *wave);

// A new object with everything, as of the last readings_take_changes. NULL if there has been none.
json_t *readings_whole(struct wave *wave);

// Reads the instrument data as it is now, and waits for the GPU. The caller frees it.
struct instrument_values *readings_read_now(struct wave *wave);

// The hits in each part of a quantum screen. They lie in the state if it has a pace, or else in `detector`.
const uint32_t *readings_count_hits(struct wave *wave, const struct object *screen, const float *gathered,
                                    struct detector *detector);
