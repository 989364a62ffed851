// The spectral solver for water of any depth, in SI units: the fields, and the exact step of
//     omega^2 = (g k + tension k^3) tanh(k depth)
#pragma once

#include "sheet/waves/edge.h"
#include "sheet/waves/fft_filter.h"
#include "sheet/waves/gaussian.h"

struct water_settings {
    enum edge edge; // EDGE_FREE is a tank, and EDGE_FIXED does not exist
    double cell;    // m
    double depth;   // m
    double tension; // surface tension over density, m^3/s^2
    double damping; // 1/s; amplitude decays at half this rate
};

struct water_solver {
    struct compute *compute;
    int width, height;
    struct complex_field state; // the height in metres, and its flow

    // These follow the settings and the time step that they were last computed for.
    struct water_settings filter_settings;
    double filter_seconds;
    struct fft_filter *filter;
    int filter_parts; // of its factors, that have been set
    bool filter_ready;
    struct complex_field images; // of a tank
};

// Still water. Each side is a power of two.
void water_solver_init(struct water_solver *solver, struct compute *compute, int width, int height);
void water_solver_free(struct water_solver *solver);

// Sets up steps of that length, a few milliseconds at a time. Call it until it returns true.
bool water_solver_prepare(struct water_solver *solver, const struct water_settings *settings, double seconds);

// Moves the water on, while pressure holds its level of rest at the shape of the `hulls`. Call it for each
// part from 0, until it returns true.
bool water_solver_step(struct water_solver *solver, const struct gaussian *hulls, size_t hull_count,
                       int part);

// The water under the Gaussian starts at rest.
void water_solver_drop(struct water_solver *solver, const struct water_settings *settings,
                       struct gaussian gaussian);

void water_solver_calm(struct water_solver *solver);
