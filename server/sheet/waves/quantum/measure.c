#include "sheet/waves/quantum/measure.h"

#include "compute/box.h"
#include "kernels/quantum.h"
#include "sheet/waves/gaussian.h"
#include "sheet/waves/instruments.h"

void observe_screen(struct particle *particle, const struct object *screen, float elapsed,
                    struct compute_field *dials)
{
    struct sampled_line line = instruments_line(screen);
    struct compute_pass pass = {
        &quantum_kernels.gather_current,
        {particle->psi.re, particle->psi.im},
        {dials},
        {line.first.x, line.first.y, line.step.x, line.step.y, (float)(particle->width - 1),
         (float)(particle->height - 1), elapsed},
    };
    compute_run(particle->compute, &pass,
                &(struct compute_box){0, DIAL_GATHERED, SCREEN_SAMPLES, DIAL_GATHERED + 1}, 1);
}

static void weigh_potential(struct particle *particle, struct packet packet, enum edge edge,
                            struct compute_field *dials)
{
    struct compute_box sheet = {0, 0, particle->width, particle->height};
    struct hump density = {packet.x, packet.y, packet.sigma, 1 / (TURN_RADIANS * packet.sigma * packet.sigma),
                           false};
    struct compute_stamp stamp = hump_stamp(density, sheet, edge == EDGE_PERIODIC);
    compute_stamp(
        particle->compute,
        &(struct compute_pass){&quantum_kernels.weigh, {particle->potential}, {particle->share}, {0}}, &stamp,
        1);
    compute_reduce(COMPUTE_SUM, particle->share, box_intersection(stamp.box, sheet), dials,
                   TOTAL_POTENTIAL_ENERGY, DIAL_TOTALS);
}

void observe_totals(struct particle *particle, struct packet packet, enum edge edge,
                    const struct boundary *boundary, struct compute_field *dials)
{
    struct compute_box sheet = {0, 0, particle->width, particle->height};
    weigh_potential(particle, packet, edge, dials);
    compute_reduce(COMPUTE_SUM, particle->density, sheet, dials, TOTAL_REMAINING, DIAL_TOTALS);
    if (!boundary)
        return;
    compute_run_all(particle->compute,
                    &(struct compute_pass){&quantum_kernels.beyond,
                                           {particle->density, particle->absorbed},
                                           {particle->share},
                                           {boundary->through.x, boundary->through.y,
                                            (float)boundary->facing.re, (float)boundary->facing.im}});
    compute_reduce(COMPUTE_SUM, particle->share, sheet, dials, TOTAL_TRANSMITTED, DIAL_TOTALS);
}
