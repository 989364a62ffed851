#include "sheet/waves/quantum/measure.h"

#include "compute/box.h"
#include "kernels/quantum.h"
#include "sheet/waves/gaussian.h"
#include "sheet/waves/instruments.h"

void measure_screen(struct quantum_solver *solver, const struct object *screen, float elapsed,
                    struct compute_field *instrument_data)
{
    struct sampled_line line = instruments_line(screen);
    struct compute_pass pass = {
        &quantum_kernels.gather_current,
        {solver->psi.re, solver->psi.im},
        {instrument_data},
        {line.first.x, line.first.y, line.step.x, line.step.y, (float)(solver->width - 1),
         (float)(solver->height - 1), elapsed},
    };
    compute_run(solver->compute, &pass,
                &(struct compute_box){0, ROW_GATHERED, SCREEN_SAMPLES, ROW_GATHERED + 1}, 1);
}

static void measure_potential_energy(struct quantum_solver *solver, struct packet packet, enum edge edge,
                                     struct compute_field *instrument_data)
{
    struct compute_box sheet = {0, 0, solver->width, solver->height};
    struct gaussian density = {packet.x, packet.y, packet.sigma,
                               1 / (TURN_RADIANS * packet.sigma * packet.sigma), false};
    struct compute_stamp stamp = gaussian_stamp(density, sheet, edge == EDGE_PERIODIC);
    compute_stamp(
        solver->compute,
        &(struct compute_pass){&quantum_kernels.potential_energy, {solver->potential}, {solver->share}, {0}},
        &stamp, 1);
    compute_reduce(COMPUTE_SUM, solver->share, box_intersection(stamp.box, sheet), instrument_data,
                   TOTAL_POTENTIAL_ENERGY, ROW_TOTALS);
}

void measure_totals(struct quantum_solver *solver, struct packet packet, enum edge edge,
                    const struct transmission_boundary *boundary, struct compute_field *instrument_data)
{
    struct compute_box sheet = {0, 0, solver->width, solver->height};
    measure_potential_energy(solver, packet, edge, instrument_data);
    compute_reduce(COMPUTE_SUM, solver->density, sheet, instrument_data, TOTAL_REMAINING, ROW_TOTALS);
    if (!boundary)
        return;
    compute_run_all(solver->compute,
                    &(struct compute_pass){&quantum_kernels.transmitted_share,
                                           {solver->density, solver->absorbed},
                                           {solver->share},
                                           {boundary->through.x, boundary->through.y,
                                            (float)boundary->facing.re, (float)boundary->facing.im}});
    compute_reduce(COMPUTE_SUM, solver->share, sheet, instrument_data, TOTAL_TRANSMITTED, ROW_TOTALS);
}
