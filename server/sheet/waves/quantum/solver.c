#include "sheet/waves/quantum/solver.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "kernels/quantum.h"
#include "sheet/waves/shape_raster.h"

static const float ABSORBER = 0.3F; // the imaginary potential at the very edge
enum { SUM_FOUND, SUM_TAKEN };      // the cells of `sums`, as update_norm() reads them

static struct phasor kinetic_step(const void *context, double k)
{
    (void)context;
    return exact_phasor(-k * k / 2 * QUANTUM_TIME_STEP / TURN_RADIANS);
}

static struct compute_box whole_sheet(const struct quantum_solver *solver)
{
    return (struct compute_box){0, 0, solver->width, solver->height};
}

void quantum_solver_init(struct quantum_solver *solver, struct compute *compute, int width, int height)
{
    *solver = (struct quantum_solver){
        .compute = compute,
        .width = width,
        .height = height,
        .psi = complex_field_create(compute, width, height),
        .potential = compute_field_create(compute, width, height),
        .norm_state = compute_field_create(compute, QUANTUM_NORM_CELLS, 1),
        .absorbed = compute_field_create(compute, width, height),
        .share = compute_field_create(compute, width, height),
        .filter = fft_filter_create(compute, width, height),
        .density = compute_field_create(compute, width, height),
        .lost = compute_field_create(compute, width, height),
        .sums = compute_field_create(compute, 2, 1),
        .next_norm_state = compute_field_create(compute, QUANTUM_NORM_CELLS, 1),
        .profiles = compute_field_create(compute, width > height ? width : height, 4),
    };
    for (int part = 0; !fft_filter_set_factors(solver->filter, kinetic_step, NULL, part); part++)
        continue;
}

void quantum_solver_free(struct quantum_solver *solver)
{
    complex_field_destroy(solver->psi);
    fft_filter_destroy(solver->filter);
    struct compute_field *fields[] = {solver->potential, solver->norm_state, solver->density,
                                      solver->lost,      solver->sums,       solver->next_norm_state,
                                      solver->profiles,  solver->absorbed,   solver->share};
    for (int i = 0; i < COUNT_OF(fields); i++)
        compute_field_destroy(fields[i]);
}

// A packet is the product of a profile along each axis. This puts one, normalised, in two rows.
static void upload_profile(struct quantum_solver *solver, int row, int length, double centre, double k,
                           double sigma, enum edge edge)
{
    float *profile = memory_new(2 * (size_t)length, sizeof *profile);
    double norm = 0;
    for (int i = 0; i < length; i++) {
        double offset = i - centre;
        if (edge == EDGE_PERIODIC)
            offset -= length * floor(offset / length + 0.5);
        double size = exact_decay(offset * offset / (4 * sigma * sigma));
        struct phasor phase = exact_phasor(k * offset / TURN_RADIANS);
        profile[i] = size > 1e-9 ? (float)(size * phase.re) : 0;
        profile[length + i] = size > 1e-9 ? (float)(size * phase.im) : 0;
        norm += size * size;
    }
    for (int i = 0; i < 2 * length; i++)
        profile[i] = (float)(profile[i] / sqrt(norm));
    compute_upload(solver->profiles, (struct compute_box){0, row, length, row + 2}, profile, (size_t)length);
    free(profile);
}

void quantum_solver_launch(struct quantum_solver *solver, struct packet packet, enum edge edge)
{
    upload_profile(solver, 0, solver->width, packet.x, packet.kx, packet.sigma, edge);
    upload_profile(solver, 2, solver->height, packet.y, packet.ky, packet.sigma, edge);
    compute_run_all(solver->compute,
                    &(struct compute_pass){.kernel = &quantum_kernels.launch,
                                           .sources = {solver->profiles},
                                           .targets = {solver->psi.re, solver->psi.im, solver->absorbed}});
    compute_upload(solver->norm_state, (struct compute_box){0, 0, 1, 1}, &(float){1}, 1);
}

static void kick(struct quantum_solver *solver, float time, enum edge edge)
{
    struct compute_pass pass = {
        &quantum_kernels.kick,
        {solver->potential},
        {solver->psi.re, solver->psi.im, solver->lost},
        {time, EDGE_BORDER - 0.5F, (float)(solver->width - EDGE_BORDER) - 0.5F,
         (float)(solver->height - EDGE_BORDER) - 0.5F, 1.0F / EDGE_BORDER,
         edge == EDGE_ABSORBING ? ABSORBER * time : 0},
    };
    compute_run_all(solver->compute, &pass);
}

void quantum_solver_update_density(struct quantum_solver *solver)
{
    compute_run_all(solver->compute, &(struct compute_pass){.kernel = &quantum_kernels.square,
                                                            .sources = {solver->psi.re, solver->psi.im},
                                                            .targets = {solver->density}});
}

// A float FFT loses about 2e-7 of the norm a step, which over a lesson would come to a tenth.
static void renormalise(struct quantum_solver *solver, bool conserve)
{
    quantum_solver_update_density(solver);
    compute_reduce(COMPUTE_SUM, solver->density, whole_sheet(solver), solver->sums, SUM_FOUND, 0);
    compute_reduce(COMPUTE_SUM, solver->lost, whole_sheet(solver), solver->sums, SUM_TAKEN, 0);
    struct compute_field *before = solver->norm_state;
    solver->norm_state = solver->next_norm_state;
    solver->next_norm_state = before;
    compute_run_all(solver->compute,
                    &(struct compute_pass){
                        &quantum_kernels.update_norm, {solver->sums, before}, {solver->norm_state}, {0}});
    struct compute_pass apply_gain = {&quantum_kernels.apply_gain,
                                      {solver->norm_state},
                                      {solver->psi.re, solver->psi.im, solver->lost, solver->absorbed},
                                      {conserve}};
    compute_run_all(solver->compute, &apply_gain);
}

void quantum_solver_step(struct quantum_solver *solver, int step, int steps, enum edge edge, bool conserve)
{
    // Each step is half a kick, free flight, and half a kick; between two steps the halves join.
    bool last = step == steps - 1;
    if (step == 0)
        kick(solver, QUANTUM_TIME_STEP / 2, edge);
    fft_filter_apply(solver->filter, solver->psi);
    kick(solver, last ? QUANTUM_TIME_STEP / 2 : QUANTUM_TIME_STEP, edge);
    if (last)
        renormalise(solver, conserve);
}

// The parts go through the objects twice. A trap fills the sheet, so it is drawn before everything else.
bool quantum_solver_rebuild(struct quantum_solver *solver, const struct object *objects, int count, int part)
{
    struct shape_raster raster = {solver->compute, solver->potential, NULL, solver->width, solver->height, 0};
    if (part == 0)
        shape_raster_clear(&raster, 0);
    if (part == 2 * count)
        return true;
    const struct object *object = &objects[part % count];
    bool is_trap = object->shape == SHAPE_TRAP;
    if (part < count ? is_trap : object->type == OBJECT_POTENTIAL && !is_trap)
        shape_raster_draw(&raster, object, object->level);
    return false;
}

void quantum_solver_clear(struct quantum_solver *solver)
{
    compute_field_clear(solver->psi.re);
    compute_field_clear(solver->psi.im);
    compute_field_clear(solver->norm_state);
    compute_field_clear(solver->absorbed);
}
