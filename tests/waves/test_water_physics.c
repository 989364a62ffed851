// Water against the dispersion relation of gravity-capillary waves.
#include <stdlib.h>

#include "measure.h"
#include "sheet/waves/water/solver.h"

static void take_step(struct water_solver *solver, const struct water_settings *settings, double seconds,
                      const struct gaussian *hulls, size_t hull_count)
{
    while (!water_solver_prepare(solver, settings, seconds))
        continue;
    for (int part = 0; !water_solver_step(solver, hulls, hull_count, part); part++)
        continue;
}

static const float DEEP = 100;        // m
static const float TENSION = 7.2e-5F; // of clean water
static const double TICK = 1.0 / 60;  // s

static struct compute_box whole(const struct water_solver *solver)
{
    return (struct compute_box){0, 0, solver->width, solver->height};
}

static void run(struct water_solver *solver, struct water_settings settings, double seconds, int steps)
{
    for (int i = 0; i < steps; i++)
        take_step(solver, &settings, seconds, NULL, 0);
}

// Settings: radians a cell, along x and y.
static double standing_wave(int x, int y, const double *k)
{
    return 0.001 * cos(k[0] * (x + 0.5)) * cos(k[1] * (y + 0.5));
}

// Follows the phase of a standing wave, with `half_waves` across the sheet each way, through 200 steps.
static void check_mode(struct compute *compute, struct water_settings settings, int height,
                       const int half_waves[2], double omega)
{
    struct water_solver solver;
    water_solver_init(&solver, compute, 128, height);
    fill_with(solver.state.re, whole(&solver), standing_wave,
              (double[]){M_PI * half_waves[0] / 128, M_PI * half_waves[1] / height});
    double seconds = 0.004;
    double phase = 0;
    for (int step = 0; step < 200; step++) {
        run(&solver, settings, seconds, 1);
        double now = atan2(-fetch_cell(solver.state.im, 0, 0), fetch_cell(solver.state.re, 0, 0));
        phase += remainder(now - phase, 2 * M_PI);
    }
    check_share("omega", phase / (200 * seconds), omega, 1e-5);
    water_solver_free(&solver);
}

static void long_waves_have_their_frequency_in_deep_and_shallow_water(void **state)
{
    check_mode(*state, (struct water_settings){EDGE_PERIODIC, 4.0F / 128, DEEP, TENSION, 0}, 128,
               (int[]){6, 8}, 8.77966);
    check_mode(*state, (struct water_settings){EDGE_PERIODIC, 0.4F / 128, 0.005F, TENSION, 0}, 128,
               (int[]){8, 0}, 13.89050);
}

static void capillary_waves_have_their_frequency(void **state)
{
    check_mode(*state, (struct water_settings){EDGE_PERIODIC, 0.0005F, DEEP, TENSION, 0}, 128, (int[]){32, 0},
               542.6472);
}

static void a_tank_sloshes_at_its_frequency(void **state)
{
    check_mode(*state, (struct water_settings){EDGE_FREE, 0.4F / 128, 0.05F, TENSION, 0}, 64, (int[]){1, 1},
               11.03701);
}

// Settings: its phase in quarter turns.
static double slowest_packet(int x, int y, const double *quarters)
{
    (void)y;
    return 0.001 * exp(-(x - 200.0) * (x - 200.0) / (2 * 50 * 50)) *
           cos(2 * M_PI * x * 4 / 43.3 - *quarters * M_PI / 2);
}

// The sum of |z|^2, and where its centre lies along x.
static double weigh(const struct water_solver *solver, double *centre)
{
    float *re = fetch(solver->state.re, whole(solver));
    float *im = fetch(solver->state.im, whole(solver));
    double total = 0;
    double moment = 0;
    for (int i = 0; i < solver->width * solver->height; i++) {
        double weight = (double)re[i] * re[i] + (double)im[i] * im[i];
        total += weight;
        moment += weight * (i % solver->width);
    }
    free(re);
    free(im);
    *centre = moment / total;
    return total;
}

static void the_slowest_group_has_its_speed(void **state)
{
    struct water_solver solver;
    water_solver_init(&solver, *state, 1024, 4);
    fill_with(solver.state.re, whole(&solver), slowest_packet, (double[]){0});
    fill_with(solver.state.im, whole(&solver), slowest_packet, (double[]){1});
    run(&solver, (struct water_settings){EDGE_PERIODIC, 0.004F, DEEP, TENSION, 0}, TICK, 600);
    double centre;
    weigh(&solver, &centre);
    check_share("m/s", (centre - 200) * 0.004 / 10, 0.17709, 0.003);
    water_solver_free(&solver);
}

static double zero_near(const struct water_solver *solver, double metres)
{
    double nearest = INFINITY;
    for (int x = 256; x < 511; x++) {
        double here = fetch_cell(solver->state.re, x, 256);
        double next = fetch_cell(solver->state.re, x + 1, 256);
        double zero = (x - 256 + here / (here - next)) * 0.02;
        if (here * next < 0 && fabs(zero - metres) < fabs(nearest - metres))
            nearest = zero;
    }
    return nearest;
}

static void a_drop_makes_the_rings_of_cauchy_and_poisson(void **state)
{
    const struct water_settings settings = {EDGE_PERIODIC, 0.02F, DEEP, 0, 0};
    struct water_solver solver;
    water_solver_init(&solver, *state, 512, 512);
    water_solver_drop(&solver, &settings, (struct gaussian){256, 256, 2, 0.01F, false});
    run(&solver, settings, 0.1, 30);
    check_share("ring 3, m", zero_near(&solver, 2.0074), 2.0074, 0.01);
    check_share("ring 6, m", zero_near(&solver, 1.0809), 1.0809, 0.01);
    water_solver_free(&solver);
}

// The root mean square height along a ray behind a boat at (x, 256).
static double along_ray(const float *heights, double x, double degrees)
{
    double sum = 0;
    for (int behind = 120; behind < 220; behind++) {
        double y = 256 + behind * tan(degrees * M_PI / 180);
        const float *cell = &heights[(int)y * 512 + (int)x - behind];
        double share = y - floor(y);
        sum += (1 - share) * cell[0] * cell[0] + share * cell[512] * cell[512];
    }
    return sqrt(sum);
}

static void a_wake_has_kelvins_angle(void **state)
{
    const struct water_settings settings = {EDGE_ABSORBING, 0.02F, DEEP, 0, 0};
    double cells_a_second = sqrt(12 * 0.02 * 9.81 / (2 * M_PI)) / 0.02;
    struct water_solver solver;
    water_solver_init(&solver, *state, 512, 512);
    for (int x = 0; x < 480; x++)
        take_step(&solver, &settings, 1 / cells_a_second,
                  &(struct gaussian){(float)x + 0.5F, 256, 1.5F, -0.001F, false}, 1);
    float *heights = fetch(solver.state.re, whole(&solver));
    double peak = 0;
    double edge = 0;
    for (int hundredths = 1000; hundredths < 2500; hundredths++) {
        double strength = along_ray(heights, 480, hundredths / 100.0);
        peak = fmax(peak, strength);
        edge = strength >= 0.663 * peak ? hundredths / 100.0 : edge;
    }
    check_near("degrees", edge, 19.47, 0.5);
    free(heights);
    water_solver_free(&solver);
}

static void open_water_lets_waves_go_and_damping_sets_their_decay(void **state)
{
    const struct water_settings open = {EDGE_ABSORBING, 0.004F, DEEP, TENSION, 0};
    struct water_solver solver;
    double centre;
    water_solver_init(&solver, *state, 256, 256);
    water_solver_drop(&solver, &open, (struct gaussian){128, 128, 2, 0.002F, true});
    double before = weigh(&solver, &centre);
    run(&solver, (struct water_settings){EDGE_PERIODIC, 0.004F, DEEP, TENSION, 2}, TICK, 30);
    double damped = weigh(&solver, &centre);
    check_share("energy after damping", damped / before, exp(-1), 1e-4);
    run(&solver, open, TICK, 360);
    check_near("energy left in open water", weigh(&solver, &centre) / damped, 0, 1e-3);
    water_solver_free(&solver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_waves_have_their_frequency_in_deep_and_shallow_water),
        cmocka_unit_test(capillary_waves_have_their_frequency),
        cmocka_unit_test(a_tank_sloshes_at_its_frequency),
        cmocka_unit_test(the_slowest_group_has_its_speed),
        cmocka_unit_test(a_drop_makes_the_rings_of_cauchy_and_poisson),
        cmocka_unit_test(a_wake_has_kelvins_angle),
        cmocka_unit_test(open_water_lets_waves_go_and_damping_sets_their_decay),
    };
    return cmocka_run_group_tests(tests, start_compute, stop_compute);
}
