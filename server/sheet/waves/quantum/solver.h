// The split-step solver for one particle's wave function, with hbar = m = 1 and cells of side 1.
#pragma once

#include "sheet/waves/edge.h"
#include "sheet/waves/fft_filter.h"
#include "sheet/waves/object.h"

// A Gaussian wave packet.
struct packet {
    double x, y;
    double sigma;  // the standard deviation of the density
    double kx, ky; // radians a cell
};

#define QUANTUM_TIME_STEP 0.25F // dt; at 0.7 a packet beside a hard wall gains energy

enum { QUANTUM_NORM_CELLS = 2 };

struct quantum_solver {
    struct compute *compute;
    int width, height;
    struct complex_field psi;
    struct compute_field *potential;
    struct compute_field *norm_state; // cell 0 is the probability that is still on the sheet
    struct compute_field *absorbed;   // the probability that the edge has taken from each cell

    struct fft_filter *filter;
    struct compute_field *density, *lost, *sums, *next_norm_state, *profiles;
    struct compute_field *share; // scratch, for sums
};

// An empty sheet. Each side is a power of two.
void quantum_solver_init(struct quantum_solver *solver, struct compute *compute, int width, int height);
void quantum_solver_free(struct quantum_solver *solver);

// Replaces the wave function with the packet, normalised.
void quantum_solver_launch(struct quantum_solver *solver, struct packet packet, enum edge edge);

// Takes one of a run of `steps`, which are numbered from 0. The fields mean nothing until the last, which
// leaves the density up to date. With `conserve`, it then restores the probability that rounding has lost.
void quantum_solver_step(struct quantum_solver *solver, int step, int steps, enum edge edge, bool conserve);

// Replaces the potential with that of the objects. Call it for each part from 0, until it returns true.
bool quantum_solver_rebuild(struct quantum_solver *solver, const struct object *objects, int count, int part);

void quantum_solver_clear(struct quantum_solver *solver);

// Brings solver->density up to date.
void quantum_solver_update_density(struct quantum_solver *solver);
