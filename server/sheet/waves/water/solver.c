#include "sheet/waves/water/solver.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "kernels/water.h"

static const double GRAVITY = 9.81; // m/s^2

// An open edge absorbs at the angular frequency of waves this long, in cells: about 30/s at a cell of 4 mm.
// Tying it to a frequency keeps the edge as good at any other scale.
static const double ABSORBED_WAVELENGTH = 16;

void water_solver_init(struct water_solver *solver, struct compute *compute, int width, int height)
{
    *solver =
        (struct water_solver){compute, width, height, .state = complex_field_create(compute, width, height)};
}

static void free_filter(struct water_solver *solver)
{
    fft_filter_destroy(solver->filter);
    complex_field_destroy(solver->images);
    solver->filter = NULL;
    solver->images = (struct complex_field){0};
}

void water_solver_free(struct water_solver *solver)
{
    free_filter(solver);
    complex_field_destroy(solver->state);
}

// In rad/s, for a wavenumber in radians a cell.
static double angular_frequency(const struct water_settings *settings, double per_cell)
{
    double k = per_cell / settings->cell;
    return sqrt((GRAVITY * k + settings->tension * k * k * k) * exact_tanh(k * settings->depth));
}

static struct phasor rotation(const void *context, double k)
{
    const struct water_solver *solver = context;
    struct phasor turn =
        exact_phasor(-angular_frequency(&solver->filter_settings, k) * solver->filter_seconds / TURN_RADIANS);
    double kept = exact_decay(solver->filter_settings.damping * solver->filter_seconds / 2);
    return (struct phasor){kept * turn.re, kept * turn.im};
}

static void follow_settings(struct water_solver *solver, const struct water_settings *settings,
                            double seconds)
{
    const struct water_settings *old = &solver->filter_settings;
    bool is_tank = settings->edge == EDGE_FREE;
    if (is_tank != (old->edge == EDGE_FREE))
        free_filter(solver);
    bool up_to_date = solver->filter && seconds == solver->filter_seconds && settings->cell == old->cell &&
                      settings->depth == old->depth && settings->tension == old->tension &&
                      settings->damping == old->damping;
    solver->filter_settings = *settings;
    solver->filter_seconds = seconds;
    if (up_to_date)
        return;
    if (!solver->filter) {
        int copies = is_tank ? 2 : 1;
        solver->filter = fft_filter_create(solver->compute, copies * solver->width, copies * solver->height);
        if (is_tank)
            solver->images = complex_field_create(solver->compute, 2 * solver->width, 2 * solver->height);
    }
    solver->filter_parts = 0;
    solver->filter_ready = false;
}

bool water_solver_prepare(struct water_solver *solver, const struct water_settings *settings, double seconds)
{
    follow_settings(solver, settings, seconds);
    if (!solver->filter_ready)
        solver->filter_ready =
            fft_filter_set_factors(solver->filter, rotation, solver, solver->filter_parts++);
    return solver->filter_ready;
}

static void copy_both_parts(const struct water_solver *solver, const struct compute_kernel *kernel,
                            struct complex_field from, struct complex_field to)
{
    float last_x = (float)(2 * solver->width - 1);
    float last_y = (float)(2 * solver->height - 1);
    compute_run_all(solver->compute, &(struct compute_pass){kernel, {from.re}, {to.re}, {last_x, last_y}});
    compute_run_all(solver->compute, &(struct compute_pass){kernel, {from.im}, {to.im}, {last_x, last_y}});
}

static void absorb_at_border(struct water_solver *solver)
{
    double nepers = angular_frequency(&solver->filter_settings, TURN_RADIANS / ABSORBED_WAVELENGTH) *
                    solver->filter_seconds;
    struct compute_pass pass = {
        .kernel = &water_kernels.absorb,
        .targets = {solver->state.re, solver->state.im},
        .params = {EDGE_BORDER - 0.5F, (float)(solver->width - EDGE_BORDER) - 0.5F,
                   (float)(solver->height - EDGE_BORDER) - 0.5F, 1.0F / EDGE_BORDER, (float)nepers},
    };
    compute_run_all(solver->compute, &pass);
}

static void add_gaussians(struct water_solver *solver, enum edge edge, const struct gaussian *gaussians,
                          size_t count, float sign)
{
    if (count == 0)
        return;
    struct compute_stamp *stamps = memory_new(count, sizeof *stamps);
    for (size_t i = 0; i < count; i++) {
        struct gaussian gaussian = gaussians[i];
        gaussian.peak *= sign;
        stamps[i] = gaussian_stamp(gaussian, (struct compute_box){0, 0, solver->width, solver->height},
                                   edge == EDGE_PERIODIC);
    }
    compute_stamp(solver->compute,
                  &(struct compute_pass){&water_kernels.add_gaussian, {0}, {solver->state.re}, {0}}, stamps,
                  count);
    free(stamps);
}

bool water_solver_step(struct water_solver *solver, const struct gaussian *hulls, size_t hull_count, int part)
{
    enum edge edge = solver->filter_settings.edge;
    bool is_tank = edge == EDGE_FREE;
    if (part == 0) {
        // What moves freely is the height above the level of rest.
        add_gaussians(solver, edge, hulls, hull_count, -1);
        if (is_tank)
            copy_both_parts(solver, &water_kernels.mirror, solver->state, solver->images);
        return false;
    }
    fft_filter_apply_part(solver->filter, is_tank ? solver->images : solver->state, part - 1);
    if (part < FFT_FILTER_PARTS)
        return false;
    if (is_tank)
        copy_both_parts(solver, &water_kernels.crop, solver->images, solver->state);
    add_gaussians(solver, edge, hulls, hull_count, 1);
    if (edge == EDGE_ABSORBING)
        absorb_at_border(solver);
    return true;
}

void water_solver_drop(struct water_solver *solver, const struct water_settings *settings,
                       struct gaussian gaussian)
{
    add_gaussians(solver, settings->edge, &gaussian, 1, 1);
}

void water_solver_calm(struct water_solver *solver)
{
    compute_field_clear(solver->state.re);
    compute_field_clear(solver->state.im);
}
