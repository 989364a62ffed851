// One particle's wave function, with hbar = m = 1 and cells of side 1: its fields and their steps.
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

#define PARTICLE_STEP 0.25F // dt; at 0.7 a packet beside a hard wall gains energy

enum { PARTICLE_LEDGER_CELLS = 2 };

struct particle {
    struct compute *compute;
    int width, height;
    struct complex_field psi;
    struct compute_field *potential;
    struct compute_field *ledger;   // cell 0 is the probability that is still on the sheet
    struct compute_field *absorbed; // the probability that the edge has taken from each cell

    struct spectrum *spectrum;
    struct compute_field *density, *lost, *sums, *next_ledger, *profiles;
    struct compute_field *share; // for whoever needs to sum something
};

// An empty sheet. Each side is a power of two.
void particle_init(struct particle *particle, struct compute *compute, int width, int height);
void particle_free(struct particle *particle);

// Replaces the wave function with the packet, normalised.
void particle_launch(struct particle *particle, struct packet packet, enum edge edge);

// Takes steps, and leaves the density up to date. With `conserve`, it then makes good the probability that
// rounding has lost.
void particle_advance(struct particle *particle, int steps, enum edge edge, bool conserve);

// Replaces the potential with that of the objects.
void particle_rebuild(struct particle *particle, const struct object *objects, size_t count);

void particle_remove(struct particle *particle);

// Brings particle->density up to date.
void particle_find_density(struct particle *particle);
