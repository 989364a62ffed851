// Water of any depth, in SI units: the fields, and the exact step of
//     omega^2 = (g k + tension k^3) tanh(k depth)
#pragma once

#include "sheet/waves/edge.h"
#include "sheet/waves/fft_filter.h"
#include "sheet/waves/gaussian.h"

struct pond_settings {
    enum edge edge; // EDGE_FREE is a tank, and EDGE_FIXED does not exist
    double cell;    // m
    double depth;   // m
    double tension; // surface tension over density, m^3/s^2
    double damping; // 1/s; amplitude decays at half this rate
};

struct pond {
    struct compute *compute;
    int width, height;
    struct complex_field state; // the height in metres, and its flow

    // These follow the settings and the time step that they were last tuned for.
    struct pond_settings tuned;
    double tuned_seconds;
    struct spectrum *spectrum;
    struct complex_field images; // of a tank
};

// Still water. Each side is a power of two.
void pond_init(struct pond *pond, struct compute *compute, int width, int height);
void pond_free(struct pond *pond);

// Moves the water on, while pressure holds its level of rest at the shape of the `hulls`.
void pond_step(struct pond *pond, const struct pond_settings *settings, double seconds,
               const struct hump *hulls, size_t hull_count);

// The water under the hump starts at rest.
void pond_drop(struct pond *pond, const struct pond_settings *settings, struct hump hump);

void pond_calm(struct pond *pond);
