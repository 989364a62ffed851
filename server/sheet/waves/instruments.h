// What the instruments gather as a sheet runs: its time, the probes' traces and the graphs along lines.
// Kernels write these into one small field, `instrument_data`, so that nothing here waits for a GPU.
#pragma once

#include "compute/compute.h"
#include "sheet/waves/scene.h"

enum {
    TRACE_SAMPLES = 4096, // that a probe keeps; a power of two
    SCREEN_SAMPLES = 256,
    SECTION_SAMPLES = 512, // enough for the standing wave in front of a barrier
};

// The rows of the instrument data. Those before INSTRUMENT_STATE_ROWS are part of the sheet's state.
enum instrument_row {
    ROW_TRACES,                             // a ring for each probe
    ROW_GATHERED = ROW_TRACES + MAX_PROBES, // the probability that has crossed each part of a screen
    INSTRUMENT_STATE_ROWS,
    ROW_INTENSITY = INSTRUMENT_STATE_ROWS,
    ROW_SECTION, // the height, or on a quantum sheet the density
    ROW_POTENTIAL,
    ROW_TOTALS,
    INSTRUMENT_ROWS,
};

// The cells of the row ROW_TOTALS.
enum { TOTAL_POTENTIAL_ENERGY, TOTAL_REMAINING, TOTAL_TRANSMITTED };

struct probe_trace {
    int32_t id;    // of the probe, or 0
    uint32_t kept; // how many of the latest samples are its own
};

// Which samples the rings hold.
struct traces {
    uint64_t taken; // sample n is in column n % TRACE_SAMPLES
    struct probe_trace probes[MAX_PROBES];
};

// The hits so far on a quantum screen that has a `pace`: see paced_hits.h.
struct paced_hits {
    double credit; // towards the next hit, from 0 to 1
    uint32_t hits[SCREEN_SAMPLES];
};

struct instruments {
    double time, stopwatch; // in the kind's unit
    struct paced_hits paced_hits;
    struct traces traces;
    double sample_times[TRACE_SAMPLES];
};

struct wave;

// Gives each new probe a ring, and frees those of probes that have gone.
void instruments_follow_scene(struct instruments *instruments, const struct scene *scene);

// Advances the instruments' time, and samples the field. The sheet lies `margin` cells inside the field.
void instruments_record(struct wave *wave, double elapsed, struct compute_field *field, int margin);

// Samples the field along the instrument of that type, if there is one, into a row of the instrument data.
void instruments_scan(struct wave *wave, enum object_type type, struct compute_field *field, int margin,
                      enum instrument_row row);

// The first clears what the screen has accumulated, and the second clears the traces too.
void instruments_clear_screen(struct wave *wave);
void instruments_clear(struct wave *wave);

// These count a probe's samples, and discard them.
uint32_t instruments_count_samples(const struct instruments *instruments, const struct object *probe);
void instruments_clear_trace(struct instruments *instruments, const struct object *probe);

bool instruments_are_valid(const struct instruments *instruments);

// Where the samples along a screen or a section lie: number i is at first + i step.
struct sampled_line {
    struct point first, step;
    int count;
};
struct sampled_line instruments_line(const struct object *line);
