// Evolves a complex field exactly, by multiplying each of its Fourier modes by a factor of its own.
#pragma once

#include "compute/compute.h"
#include "sheet/waves/exact_math.h"

struct complex_field {
    struct compute_field *re, *im;
};

struct complex_field complex_field_create(struct compute *compute, int width, int height);
void complex_field_destroy(struct complex_field field);

struct spectrum;

// For fields of this size; each side is a power of two, at least 4.
struct spectrum *spectrum_create(struct compute *compute, int width, int height);

// Accepts NULL.
void spectrum_destroy(struct spectrum *spectrum);

// The factor for modes of wavenumber k, in radians a cell.
typedef struct phasor spectrum_factor(const void *context, double k);

// Tabulates the factors. Takes some milliseconds.
void spectrum_tune(struct spectrum *spectrum, spectrum_factor *factor, const void *context);

// Applies them, in place.
void spectrum_apply(struct spectrum *spectrum, struct complex_field field);
