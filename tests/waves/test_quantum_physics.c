// The quantum sheet against solutions of Schrödinger's equation.
#include <complex.h>
#include <stdlib.h>

#include "measure.h"
#include "sheet/waves/quantum/solver.h"

// The probability in a box, with the mean and the deviation of x there.
struct spread {
    double total, mean, deviation;
};

static void set_potential(struct quantum_solver *solver, const struct object *object)
{
    for (int part = 0; !quantum_solver_rebuild(solver, object, 1, part); part++)
        continue;
}

static void advance(struct quantum_solver *solver, int steps, enum edge edge, bool conserve)
{
    for (int step = 0; step < steps; step++)
        quantum_solver_step(solver, step, steps, edge, conserve);
}

static struct spread spread_in(struct quantum_solver *solver, struct compute_box box)
{
    quantum_solver_update_density(solver);
    float *density = fetch(solver->density, box);
    int width = box.x1 - box.x0;
    double moments[3] = {0};
    for (int i = 0; i < width * (box.y1 - box.y0); i++) {
        double x = box.x0 + i % width;
        moments[0] += density[i];
        moments[1] += density[i] * x;
        moments[2] += density[i] * x * x;
    }
    free(density);
    double mean = moments[1] / moments[0];
    return (struct spread){moments[0], mean, sqrt(moments[2] / moments[0] - mean * mean)};
}

static struct spread spread_of(struct quantum_solver *solver)
{
    return spread_in(solver, (struct compute_box){0, 0, solver->width, solver->height});
}

// ---- A harmonic trap

enum { SIDE = 128 };

// The kinetic energy along one line of psi, by a Fourier transform that shares no code with the solver's.
static double kinetic_energy(const float *re, const float *im, size_t stride)
{
    double energy = 0;
    for (int waves = -SIDE / 2; waves < SIDE / 2; waves++) {
        double k = 2 * M_PI * waves / SIDE;
        double complex mode = 0;
        for (size_t i = 0; i < SIDE; i++)
            mode += (re[i * stride] + I * im[i * stride]) * cexp(-I * k * (double)i);
        energy += k * k / 2 * pow(cabs(mode), 2) / SIDE;
    }
    return energy;
}

static double mean_energy(struct quantum_solver *solver)
{
    const struct compute_box all = {0, 0, SIDE, SIDE};
    float *re = fetch(solver->psi.re, all);
    float *im = fetch(solver->psi.im, all);
    float *potential = fetch(solver->potential, all);
    double energy = 0;
    for (size_t i = 0; i < SIDE; i++)
        energy += kinetic_energy(re + i * SIDE, im + i * SIDE, 1) + kinetic_energy(re + i, im + i, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        energy += potential[i] * ((double)re[i] * re[i] + (double)im[i] * im[i]);
    free(re);
    free(im);
    free(potential);
    return energy / spread_of(solver).total;
}

static void start_trap(struct quantum_solver *solver, struct compute *compute)
{
    // V = (0.02 r)^2 / 2, which is 0.5 at r = 50.
    const struct object trap = {.type = OBJECT_POTENTIAL,
                                .shape = SHAPE_TRAP,
                                .x = 64,
                                .y = 64,
                                .length = 100,
                                .width = 100,
                                .level = 0.5F};
    quantum_solver_init(solver, compute, SIDE, SIDE);
    set_potential(solver, &trap);
    quantum_solver_launch(solver, (struct packet){84, 64, 5, 0, 0}, EDGE_PERIODIC);
}

static void a_trap_keeps_norm_energy_and_period_uncorrected(void **state)
{
    enum { SAMPLES = 1000 };
    static double trace[SAMPLES];
    struct quantum_solver solver;
    start_trap(&solver, *state);
    double energy = mean_energy(&solver);
    for (int i = 0; i < SAMPLES; i++) {
        advance(&solver, 10, EDGE_PERIODIC, false);
        trace[i] = spread_of(&solver).mean - 64;
    }
    check_near("norm", spread_of(&solver).total, 1, 5e-3);
    check_share("energy", mean_energy(&solver), energy, 1e-4);
    check_share("period", 2 * M_PI / frequency_of(trace, SAMPLES) * 10 * 0.25, 314.159, 1e-4);
    quantum_solver_free(&solver);
}

static void renormalising_restores_what_rounding_loses(void **state)
{
    struct quantum_solver solver;
    start_trap(&solver, *state);
    for (int i = 0; i < 500; i++)
        advance(&solver, 4, EDGE_PERIODIC, true);
    check_near("norm", spread_of(&solver).total, 1, 2e-6);
    quantum_solver_free(&solver);
}

// ---- Packets in flight

static void a_free_packet_spreads(void **state)
{
    struct quantum_solver solver;
    quantum_solver_init(&solver, *state, 256, 256);
    quantum_solver_launch(&solver, (struct packet){100, 128, 5, 0.2F, 0}, EDGE_PERIODIC);
    advance(&solver, 600, EDGE_PERIODIC, true);
    check_share("sigma", spread_of(&solver).deviation, 15.81139, 1e-4);
    check_share("centre", spread_of(&solver).mean, 130, 1e-4);
    quantum_solver_free(&solver);
}

static void a_packet_tunnels_through_a_barrier(void **state)
{
    const struct object barrier = {.type = OBJECT_POTENTIAL,
                                   .shape = SHAPE_LINE,
                                   .x = 255.5F,
                                   .angle = 90,
                                   .length = 999,
                                   .thickness = 8,
                                   .level = 0.06F};
    struct quantum_solver solver;
    quantum_solver_init(&solver, *state, 512, 16);
    set_potential(&solver, &barrier);
    quantum_solver_launch(&solver, (struct packet){140, 8, 20, 0.3F, 0}, EDGE_PERIODIC);
    for (int i = 0; i < 200; i++)
        advance(&solver, 16, EDGE_PERIODIC, true);
    check_share("transmitted", spread_in(&solver, (struct compute_box){256, 0, 512, 16}).total, 0.18730,
                0.02);
    quantum_solver_free(&solver);
}

static void two_slits_put_dark_fringes_where_paths_differ_by_half_a_wave(void **state)
{
    const struct object slits = {.type = OBJECT_POTENTIAL,
                                 .shape = SHAPE_SLITS,
                                 .x = 209,
                                 .y = 128,
                                 .angle = 90,
                                 .length = 999,
                                 .thickness = 3,
                                 .count = 2,
                                 .gap = 5,
                                 .spacing = 32,
                                 .level = 2};
    struct quantum_solver solver;
    quantum_solver_init(&solver, *state, 512, 256);
    set_potential(&solver, &slits);
    quantum_solver_launch(&solver, (struct packet){125, 128, 20, (float)(2 * M_PI / 8), 0}, EDGE_ABSORBING);
    double screen[70] = {0};
    for (int i = 0; i < 100; i++) {
        advance(&solver, 16, EDGE_ABSORBING, true);
        for (int y = 0; y < 70; y++)
            screen[y] += fetch_cell(solver.density, 330, 128 + y);
    }
    check_share("first dark fringe", next_minimum(screen, 0, 70), 15.25, 0.02);
    check_share("second dark fringe", next_minimum(screen, 32, 70), 48.91, 0.02);
    quantum_solver_free(&solver);
}

static void the_border_absorbs_a_packet_and_the_expected_norm_follows(void **state)
{
    const int wavelengths[] = {6, 10, 16};
    for (int i = 0; i < 3; i++) {
        double k = 2 * M_PI / wavelengths[i];
        struct quantum_solver solver;
        quantum_solver_init(&solver, *state, 256, 128);
        quantum_solver_launch(&solver, (struct packet){150, 64, 12, (float)k, 0}, EDGE_ABSORBING);
        // An echo would by now be back in the middle, where the border cannot hide it.
        for (int steps = 0; steps < 4 * 200 / k; steps += 16) {
            advance(&solver, 16, EDGE_ABSORBING, true);
            assert_true(fabs(fetch_cell(solver.norm_state, 0, 0) / spread_of(&solver).total - 1) < 1e-4);
        }
        check_near("probability left", spread_of(&solver).total, 0, 1e-4);
        quantum_solver_free(&solver);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trap_keeps_norm_energy_and_period_uncorrected),
        cmocka_unit_test(renormalising_restores_what_rounding_loses),
        cmocka_unit_test(a_free_packet_spreads),
        cmocka_unit_test(a_packet_tunnels_through_a_barrier),
        cmocka_unit_test(two_slits_put_dark_fringes_where_paths_differ_by_half_a_wave),
        cmocka_unit_test(the_border_absorbs_a_packet_and_the_expected_norm_follows),
    };
    return cmocka_run_group_tests(tests, start_compute, stop_compute);
}
