#include "sheet/waves/quantum/solver.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "kernels/quantum.h"
#include "sheet/waves/shape_raster.h"

static const float ABSORBER = 0.3F; // the imaginary potential at the very edge
enum { SUM_FOUND, SUM_TAKEN };      // the cells of particle.sums, as balance() reads them

static struct phasor kinetic_step(const void *context, double k)
{
    (void)context;
    return series_phasor(-k * k / 2 * PARTICLE_STEP / TURN_RADIANS);
}

static struct compute_box whole_sheet(const struct particle *particle)
{
    return (struct compute_box){0, 0, particle->width, particle->height};
}

void particle_init(struct particle *particle, struct compute *compute, int width, int height)
{
    *particle = (struct particle){
        .compute = compute,
        .width = width,
        .height = height,
        .psi = complex_field_create(compute, width, height),
        .potential = compute_field_create(compute, width, height),
        .ledger = compute_field_create(compute, PARTICLE_LEDGER_CELLS, 1),
        .absorbed = compute_field_create(compute, width, height),
        .share = compute_field_create(compute, width, height),
        .spectrum = spectrum_create(compute, width, height),
        .density = compute_field_create(compute, width, height),
        .lost = compute_field_create(compute, width, height),
        .sums = compute_field_create(compute, 2, 1),
        .next_ledger = compute_field_create(compute, PARTICLE_LEDGER_CELLS, 1),
        .profiles = compute_field_create(compute, width > height ? width : height, 4),
    };
    spectrum_tune(particle->spectrum, kinetic_step, NULL);
}

void particle_free(struct particle *particle)
{
    complex_field_destroy(particle->psi);
    spectrum_destroy(particle->spectrum);
    struct compute_field *fields[] = {particle->potential, particle->ledger,   particle->density,
                                      particle->lost,      particle->sums,     particle->next_ledger,
                                      particle->profiles,  particle->absorbed, particle->share};
    for (int i = 0; i < COUNT_OF(fields); i++)
        compute_field_destroy(fields[i]);
}

// A packet is the product of a profile along each axis. This puts one, normalised, in two rows.
static void upload_profile(struct particle *particle, int row, int length, double centre, double k,
                           double sigma, enum edge edge)
{
    float *profile = memory_new(2 * (size_t)length, sizeof *profile);
    double norm = 0;
    for (int i = 0; i < length; i++) {
        double offset = i - centre;
        if (edge == EDGE_PERIODIC)
            offset -= length * floor(offset / length + 0.5);
        double size = series_decay(offset * offset / (4 * sigma * sigma));
        struct phasor phase = series_phasor(k * offset / TURN_RADIANS);
        profile[i] = size > 1e-9 ? (float)(size * phase.re) : 0;
        profile[length + i] = size > 1e-9 ? (float)(size * phase.im) : 0;
        norm += size * size;
    }
    for (int i = 0; i < 2 * length; i++)
        profile[i] = (float)(profile[i] / sqrt(norm));
    compute_upload(particle->profiles, (struct compute_box){0, row, length, row + 2}, profile,
                   (size_t)length);
    free(profile);
}

void particle_launch(struct particle *particle, struct packet packet, enum edge edge)
{
    upload_profile(particle, 0, particle->width, packet.x, packet.kx, packet.sigma, edge);
    upload_profile(particle, 2, particle->height, packet.y, packet.ky, packet.sigma, edge);
    compute_run_all(particle->compute, &(struct compute_pass){.kernel = &quantum_kernels.launch,
                                                              .sources = {particle->profiles},
                                                              .targets = {particle->psi.re, particle->psi.im,
                                                                          particle->absorbed}});
    compute_upload(particle->ledger, (struct compute_box){0, 0, 1, 1}, &(float){1}, 1);
}

static void kick(struct particle *particle, float time, enum edge edge)
{
    struct compute_pass pass = {
        &quantum_kernels.kick,
        {particle->potential},
        {particle->psi.re, particle->psi.im, particle->lost},
        {time, EDGE_BORDER - 0.5F, (float)(particle->width - EDGE_BORDER) - 0.5F,
         (float)(particle->height - EDGE_BORDER) - 0.5F, 1.0F / EDGE_BORDER,
         edge == EDGE_ABSORBING ? ABSORBER * time : 0},
    };
    compute_run_all(particle->compute, &pass);
}

void particle_find_density(struct particle *particle)
{
    compute_run_all(particle->compute, &(struct compute_pass){.kernel = &quantum_kernels.square,
                                                              .sources = {particle->psi.re, particle->psi.im},
                                                              .targets = {particle->density}});
}

// A float FFT loses about 2e-7 of the norm a step, which over a lesson would come to a tenth.
static void balance_ledger(struct particle *particle, bool conserve)
{
    particle_find_density(particle);
    compute_reduce(COMPUTE_SUM, particle->density, whole_sheet(particle), particle->sums, SUM_FOUND, 0);
    compute_reduce(COMPUTE_SUM, particle->lost, whole_sheet(particle), particle->sums, SUM_TAKEN, 0);
    struct compute_field *before = particle->ledger;
    particle->ledger = particle->next_ledger;
    particle->next_ledger = before;
    compute_run_all(
        particle->compute,
        &(struct compute_pass){&quantum_kernels.balance, {particle->sums, before}, {particle->ledger}, {0}});
    struct compute_pass repay = {&quantum_kernels.repay,
                                 {particle->ledger},
                                 {particle->psi.re, particle->psi.im, particle->lost, particle->absorbed},
                                 {conserve}};
    compute_run_all(particle->compute, &repay);
}

void particle_advance(struct particle *particle, int steps, enum edge edge, bool conserve)
{
    // Each step is half a kick, free flight, and half a kick; between two steps the halves join.
    kick(particle, PARTICLE_STEP / 2, edge);
    for (int step = 1; step <= steps; step++) {
        spectrum_apply(particle->spectrum, particle->psi);
        kick(particle, step < steps ? PARTICLE_STEP : PARTICLE_STEP / 2, edge);
    }
    balance_ledger(particle, conserve);
}

void particle_rebuild(struct particle *particle, const struct object *objects, size_t count)
{
    struct outline_canvas canvas = {particle->compute, particle->potential, NULL,
                                    particle->width,   particle->height,    0};
    outline_erase(&canvas, 0);
    // A trap fills the sheet, so it goes under everything else.
    for (size_t i = 0; i < count; i++)
        if (objects[i].shape == SHAPE_TRAP)
            outline_paint(&canvas, &objects[i], objects[i].level);
    for (size_t i = 0; i < count; i++)
        if (objects[i].type == OBJECT_POTENTIAL && objects[i].shape != SHAPE_TRAP)
            outline_paint(&canvas, &objects[i], objects[i].level);
}

void particle_remove(struct particle *particle)
{
    compute_field_clear(particle->psi.re);
    compute_field_clear(particle->psi.im);
    compute_field_clear(particle->ledger);
    compute_field_clear(particle->absorbed);
}
