// Evolves a complex field exactly, by multiplying each of its Fourier modes by a factor of its own.
#pragma once

#include "compute/compute.h"
#include "sheet/waves/exact_math.h"

struct complex_field {
    struct compute_field *re, *im;
};

struct complex_field complex_field_create(struct compute *compute, int width, int height);
void complex_field_destroy(struct complex_field field);

struct fft_filter;

// For fields of this size; each side is a power of two, at least 4.
struct fft_filter *fft_filter_create(struct compute *compute, int width, int height);

// Accepts NULL.
void fft_filter_destroy(struct fft_filter *filter);

// The factor for modes of wavenumber k, in radians a cell.
typedef struct phasor fft_filter_factor(const void *context, double k);

// Tabulates the factors, a few milliseconds at a time. Call it for each part from 0, until it returns true.
bool fft_filter_set_factors(struct fft_filter *filter, fft_filter_factor *factor, const void *context,
                            int part);

// Applies them, in place.
void fft_filter_apply(struct fft_filter *filter, struct complex_field field);
// The same, if it is called for each part in turn.
enum { FFT_FILTER_PARTS = 4 };
void fft_filter_apply_part(struct fft_filter *filter, struct complex_field field, int part);
