#include "sheet/waves/water/solver.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "kernels/water.h"

static const double GRAVITY = 9.81; // m/s^2

// An open edge soaks up at the angular frequency of waves this long, in cells: about 30/s at a cell of 4 mm.
// Tying it to a frequency keeps the edge as good at any other scale.
static const double SOAKED_WAVELENGTH = 16;

void pond_init(struct pond *pond, struct compute *compute, int width, int height)
{
    *pond = (struct pond){compute, width, height, .state = complex_field_create(compute, width, height)};
}

static void free_spectrum(struct pond *pond)
{
    spectrum_destroy(pond->spectrum);
    complex_field_destroy(pond->images);
    pond->spectrum = NULL;
    pond->images = (struct complex_field){0};
}

void pond_free(struct pond *pond)
{
    free_spectrum(pond);
    complex_field_destroy(pond->state);
}

// In rad/s, for a wavenumber in radians a cell.
static double angular_frequency(const struct pond_settings *settings, double per_cell)
{
    double k = per_cell / settings->cell;
    return sqrt((GRAVITY * k + settings->tension * k * k * k) * series_tanh(k * settings->depth));
}

static struct phasor rotation(const void *context, double k)
{
    const struct pond *pond = context;
    struct phasor turn =
        series_phasor(-angular_frequency(&pond->tuned, k) * pond->tuned_seconds / TURN_RADIANS);
    double kept = series_decay(pond->tuned.damping * pond->tuned_seconds / 2);
    return (struct phasor){kept * turn.re, kept * turn.im};
}

static void tune(struct pond *pond, const struct pond_settings *settings, double seconds)
{
    const struct pond_settings *old = &pond->tuned;
    bool is_tank = settings->edge == EDGE_FREE;
    if (is_tank != (old->edge == EDGE_FREE))
        free_spectrum(pond);
    bool in_tune = pond->spectrum && seconds == pond->tuned_seconds && settings->cell == old->cell &&
                   settings->depth == old->depth && settings->tension == old->tension &&
                   settings->damping == old->damping;
    pond->tuned = *settings;
    pond->tuned_seconds = seconds;
    if (in_tune)
        return;
    if (!pond->spectrum) {
        int copies = is_tank ? 2 : 1;
        pond->spectrum = spectrum_create(pond->compute, copies * pond->width, copies * pond->height);
        if (is_tank)
            pond->images = complex_field_create(pond->compute, 2 * pond->width, 2 * pond->height);
    }
    spectrum_tune(pond->spectrum, rotation, pond);
}

static void copy_both_parts(const struct pond *pond, const struct compute_kernel *kernel,
                            struct complex_field from, struct complex_field to)
{
    float last_x = (float)(2 * pond->width - 1);
    float last_y = (float)(2 * pond->height - 1);
    compute_run_all(pond->compute, &(struct compute_pass){kernel, {from.re}, {to.re}, {last_x, last_y}});
    compute_run_all(pond->compute, &(struct compute_pass){kernel, {from.im}, {to.im}, {last_x, last_y}});
}

static void rotate_modes(struct pond *pond)
{
    if (pond->tuned.edge != EDGE_FREE) {
        spectrum_apply(pond->spectrum, pond->state);
        return;
    }
    copy_both_parts(pond, &water_kernels.mirror, pond->state, pond->images);
    spectrum_apply(pond->spectrum, pond->images);
    copy_both_parts(pond, &water_kernels.crop, pond->images, pond->state);
}

static void soak_border(struct pond *pond)
{
    double nepers = angular_frequency(&pond->tuned, TURN_RADIANS / SOAKED_WAVELENGTH) * pond->tuned_seconds;
    struct compute_pass pass = {
        .kernel = &water_kernels.soak,
        .targets = {pond->state.re, pond->state.im},
        .params = {EDGE_BORDER - 0.5F, (float)(pond->width - EDGE_BORDER) - 0.5F,
                   (float)(pond->height - EDGE_BORDER) - 0.5F, 1.0F / EDGE_BORDER, (float)nepers},
    };
    compute_run_all(pond->compute, &pass);
}

static void raise_humps(struct pond *pond, enum edge edge, const struct hump *humps, size_t count, float sign)
{
    if (count == 0)
        return;
    struct compute_stamp *stamps = memory_new(count, sizeof *stamps);
    for (size_t i = 0; i < count; i++) {
        struct hump hump = humps[i];
        hump.peak *= sign;
        stamps[i] =
            hump_stamp(hump, (struct compute_box){0, 0, pond->width, pond->height}, edge == EDGE_PERIODIC);
    }
    compute_stamp(pond->compute, &(struct compute_pass){&water_kernels.raise, {0}, {pond->state.re}, {0}},
                  stamps, count);
    free(stamps);
}

void pond_step(struct pond *pond, const struct pond_settings *settings, double seconds,
               const struct hump *hulls, size_t hull_count)
{
    tune(pond, settings, seconds);
    // What moves freely is the height above the level of rest.
    raise_humps(pond, settings->edge, hulls, hull_count, -1);
    rotate_modes(pond);
    raise_humps(pond, settings->edge, hulls, hull_count, 1);
    if (settings->edge == EDGE_ABSORBING)
        soak_border(pond);
}

void pond_drop(struct pond *pond, const struct pond_settings *settings, struct hump hump)
{
    raise_humps(pond, settings->edge, &hump, 1, 1);
}

void pond_calm(struct pond *pond)
{
    compute_field_clear(pond->state.re);
    compute_field_clear(pond->state.im);
}
