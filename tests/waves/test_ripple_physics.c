// The ripple tank against the wave equation's exact solutions.
#include <complex.h>
#include <stdlib.h>

#include "measure.h"
#include "sheet/waves/ripple/source.h"

static void rebuild(struct ripple_solver *solver, const struct object *objects, size_t count)
{
    for (int part = 0; !ripple_solver_rebuild(solver, objects, (int)count, part); part++)
        continue;
}

static const struct ripple_settings OPEN = {EDGE_ABSORBING, 0.5F, 0};

static void run(struct ripple_solver *solver, struct ripple_settings settings, int steps)
{
    for (int i = 0; i < steps; i++)
        ripple_solver_step(solver, &settings);
}

static double height_at(const struct ripple_solver *solver, int x, int y)
{
    return fetch_cell(solver->surface, EDGE_BORDER + x, EDGE_BORDER + y);
}

static double energy_of(const struct ripple_solver *solver)
{
    int width = solver->width;
    float *u = fetch(solver->surface, ripple_solver_sheet_box(solver));
    float *v = fetch(solver->velocity, ripple_solver_sheet_box(solver));
    double energy = 0;
    for (int i = 0; i < width * solver->height; i++) {
        energy += 0.5 * v[i] * v[i];
        int neighbours[] = {i % width > 0 ? i - 1 : i, i >= width ? i - width : i};
        for (int n = 0; n < 2; n++) {
            double now = (double)u[i] - u[neighbours[n]];
            energy += 0.5 * 0.25 * now * (now - v[i] + v[neighbours[n]]);
        }
    }
    free(u);
    free(v);
    return energy;
}

// ---- A plane pulse in a channel

static double pulse(double x)
{
    return exp(-x * x / (2 * 8 * 8));
}

// Settings: where it is, and 1 for its last step's rise in place of its height.
static double moving_pulse(int x, int y, const double *settings)
{
    (void)y;
    return pulse(x - settings[0]) - settings[1] * pulse(x - settings[0] + 0.5);
}

// 512 x 8 cells between two free banks, with a pulse at 256 that moves right. `across` may be NULL.
static void start_channel(struct ripple_solver *solver, struct compute *compute, const struct object *across)
{
    struct object walls[3] = {
        {.shape = SHAPE_LINE, .y = 0.5F, .length = 2000, .thickness = 2, .finish = WALL_FREE}};
    walls[1] = walls[0];
    walls[1].y = 10.5F;
    if (across)
        walls[2] = *across;
    ripple_solver_init(solver, compute, 512, 12);
    rebuild(solver, walls, across ? 3 : 2);
    struct compute_box water = {EDGE_BORDER, EDGE_BORDER + 2, EDGE_BORDER + 360, EDGE_BORDER + 10};
    fill_with(solver->surface, water, moving_pulse, (double[]){256, 0});
    fill_with(solver->velocity, water, moving_pulse, (double[]){256, 1});
}

struct crest {
    double x, height;
};

static struct crest tallest_crest(const struct ripple_solver *solver)
{
    int best = 1;
    for (int x = 1; x < solver->width - 1; x++)
        if (fabs(height_at(solver, x, 5)) > fabs(height_at(solver, best, 5)))
            best = x;
    double before = height_at(solver, best - 1, 5);
    double here = height_at(solver, best, 5);
    double after = height_at(solver, best + 1, 5);
    return (struct crest){best + (before - after) / (2 * (before - 2 * here + after)), here};
}

static void a_pulse_keeps_its_speed_and_each_edge_its_echo(void **state)
{
    const enum edge edges[] = {EDGE_FIXED, EDGE_FREE, EDGE_PERIODIC};
    for (int i = 0; i < 3; i++) {
        struct ripple_solver solver;
        struct ripple_settings settings = {edges[i], 0.5F, 0};
        start_channel(&solver, *state, NULL);
        run(&solver, settings, 400);
        check_share("speed", (tallest_crest(&solver).x - 256) / 400, 0.5, 0.003);
        run(&solver, settings, 312);
        check_near("echo", tallest_crest(&solver).height, edges[i] == EDGE_FIXED ? -1 : 1, 0.01);
        check_near("its place", tallest_crest(&solver).x, edges[i] == EDGE_PERIODIC ? 100 : 411, 1);
        ripple_solver_free(&solver);
    }
}

static void each_wall_has_its_echo(void **state)
{
    const double echoes[] = {[WALL_FIXED] = -1, [WALL_FREE] = 1, [WALL_ABSORBING] = 0};
    for (int finish = 0; finish < 3; finish++) {
        struct ripple_solver solver;
        struct object wall = {
            .shape = SHAPE_LINE, .x = 400, .angle = 90, .length = 99, .thickness = 2, .finish = finish};
        start_channel(&solver, *state, &wall);
        run(&solver, OPEN, 500);
        check_near("echo", tallest_crest(&solver).height, echoes[finish], 0.03);
        assert_true(height_at(&solver, 410, 5) == 0);
        ripple_solver_free(&solver);
    }
}

// ---- Modes of a square drum

// Settings: the side, and the amplitude.
static double mode_2_3(int x, int y, const double *settings)
{
    return settings[1] * sin(2 * M_PI * (x + 0.5) / settings[0]) * sin(3 * M_PI * (y + 0.5) / settings[0]);
}

// Returns the mode's true angular frequency.
static double start_drum(struct ripple_solver *solver, struct compute *compute, int side)
{
    double omega = 0.5 * M_PI * sqrt(13) / side;
    ripple_solver_init(solver, compute, side, side);
    fill_with(solver->surface, ripple_solver_sheet_box(solver), mode_2_3, (double[]){side, 1});
    fill_with(solver->velocity, ripple_solver_sheet_box(solver), mode_2_3, (double[]){side, 1 - cos(omega)});
    return omega;
}

static void a_drum_rings_at_its_frequency_and_damping_sets_its_decay(void **state)
{
    enum { STEPS = 1420 }; // ten periods
    static double trace[STEPS];
    struct ripple_solver solver;
    double omega = start_drum(&solver, *state, 128);
    for (int i = 0; i < STEPS; i++) {
        run(&solver, (struct ripple_settings){EDGE_FIXED, 0.5F, 0}, 1);
        trace[i] = height_at(&solver, 32, 21);
    }
    check_share("omega", frequency_of(trace, STEPS), omega, 3e-4);
    double before = energy_of(&solver);
    run(&solver, (struct ripple_settings){EDGE_FIXED, 0.5F, 0.005F}, STEPS);
    check_share("decay", log(before / energy_of(&solver)) / (2 * STEPS), 0.0025, 0.01);
    ripple_solver_free(&solver);
}

static void the_error_falls_with_the_square_of_the_cell(void **state)
{
    double last_error = 0;
    for (int side = 32; side <= 256; side *= 2) {
        struct ripple_solver solver;
        double omega = start_drum(&solver, *state, side);
        run(&solver, (struct ripple_settings){EDGE_FIXED, 0.5F, 0}, 2 * side);
        double amplitude =
            height_at(&solver, side / 4, side / 6) / mode_2_3(side / 4, side / 6, (double[]){side, 1});
        double error = fabs(amplitude - cos(omega * 2 * side));
        if (side > 32)
            check_near("order", log2(last_error / error), 2, 0.05);
        last_error = error;
        ripple_solver_free(&solver);
    }
}

// ---- Drops

static void energy_and_level_do_not_drift(void **state)
{
    const struct ripple_settings closed = {EDGE_FREE, 0.5F, 0};
    struct ripple_solver solver;
    ripple_solver_init(&solver, *state, 128, 128);
    ripple_solver_drop(&solver, &closed, (struct gaussian){3, 50, 5, 1, false}); // cut short by the edge
    double energy = energy_of(&solver);
    run(&solver, closed, 100000);
    check_share("energy", energy_of(&solver), energy, 1e-5);
    check_near("a cell's height", height_at(&solver, 64, 64), 0, 0.3);
    ripple_solver_free(&solver);
}

static void the_absorbing_edge_has_no_echo(void **state)
{
    struct ripple_solver small;
    struct ripple_solver large;
    ripple_solver_init(&small, *state, 128, 128);
    ripple_solver_init(&large, *state, 512, 512);
    ripple_solver_drop(&small, &OPEN, (struct gaussian){64, 64, 5, 1, true});
    ripple_solver_drop(&large, &OPEN, (struct gaussian){256, 256, 5, 1, true});
    double error = 0;
    double at_edge = 0;
    for (int step = 0; step < 800; step += 4) {
        run(&small, OPEN, 4);
        run(&large, OPEN, 4);
        float *seen = fetch(small.surface, ripple_solver_sheet_box(&small));
        float *truth = fetch(large.surface, (struct compute_box){224, 224, 352, 352});
        for (int i = 0; i < 128 * 128; i++)
            error = fmax(error, fabsf(seen[i] - truth[i]));
        at_edge = fmax(at_edge, fabsf(truth[64]));
        free(seen);
        free(truth);
    }
    check_near("echo", error / at_edge, 0, 1e-3);
    ripple_solver_free(&small);
    ripple_solver_free(&large);
}

static void the_absorbing_edge_stays_stable_at_top_speed_with_walls_in_it(void **state)
{
    const struct ripple_settings fastest = {EDGE_ABSORBING, 0.7F, 0};
    const struct object scene[] = {
        {.type = OBJECT_REGION,
         .shape = SHAPE_BLOCK,
         .x = 48,
         .y = 48,
         .angle = 30,
         .length = 50,
         .width = 30,
         .index = 2},
        {.shape = SHAPE_LINE,
         .x = 0,
         .y = 10,
         .angle = 20,
         .length = 30,
         .thickness = 2,
         .finish = WALL_FREE},
        {.shape = SHAPE_LINE,
         .x = 30,
         .y = 0,
         .angle = 70,
         .length = 20,
         .thickness = 3,
         .finish = WALL_FIXED},
        {.shape = SHAPE_LINE,
         .x = 10,
         .y = 48,
         .angle = 45,
         .length = 20,
         .thickness = 2,
         .finish = WALL_ABSORBING},
    };
    struct ripple_solver solver;
    ripple_solver_init(&solver, *state, 48, 48);
    rebuild(&solver, scene, 4);
    ripple_solver_drop(&solver, &fastest, (struct gaussian){20, 24, 1.5F, 1, false});
    double energy = energy_of(&solver);
    run(&solver, fastest, 60000);
    check_near("energy left", energy_of(&solver) / energy, 0, 1e-5);
    check_near("level", height_at(&solver, 20, 24), 0, 1e-4);
    ripple_solver_free(&solver);
}

// ---- Steady waves

static struct object source_at(enum object_shape shape, float x, float y, float wavelength)
{
    return (struct object){.type = OBJECT_SOURCE,
                           .shape = shape,
                           .x = x,
                           .y = y,
                           .shown = {x, y},
                           .angle = 90,
                           .length = 2000,
                           .wavelength = wavelength,
                           .amplitude = 1,
                           .on = true};
}

// Runs a scene, whose first object is its source, and then finds each cell's complex amplitude over one
// period.
static double complex *steady_state(struct ripple_solver *solver, struct object *scene, size_t count,
                                    int steps)
{
    int period = (int)(scene->wavelength / OPEN.speed);
    size_t cells = (size_t)solver->width * (size_t)solver->height;
    double complex *amplitudes = calloc(cells, sizeof *amplitudes);
    assert_non_null(amplitudes);
    rebuild(solver, scene, count);
    for (int step = -steps; step < period; step++) {
        source_step_all(solver, &OPEN, scene, count, (step + steps) * 0.5, 1);
        ripple_solver_step(solver, &OPEN);
        if (step < 0)
            continue;
        float *u = fetch(solver->surface, ripple_solver_sheet_box(solver));
        double complex weight = cexp(2 * M_PI * I * step / period) * 2 / period;
        for (size_t i = 0; i < cells; i++)
            amplitudes[i] += u[i] * weight;
        free(u);
    }
    return amplitudes;
}

static void sources_have_the_amplitude_asked_for_and_no_false_fringes(void **state)
{
    struct ripple_solver solver;
    ripple_solver_init(&solver, *state, 200, 200);
    struct object source = source_at(SHAPE_LINE, 20, 100, 20);
    double complex *waves = steady_state(&solver, &source, 1, 1000);
    check_near("plane wave", cabs(waves[100 * 200 + 150]), 1, 0.03);
    free(waves);

    ripple_solver_calm(&solver);
    source = source_at(SHAPE_POINT, 20, 100, 20);
    waves = steady_state(&solver, &source, 1, 1000);
    double worst = 0;
    for (int y = 0; y < 200; y++)
        worst = fmax(worst, fabs(cabs(waves[y * 200 + 190]) * sqrt(hypot(170, y - 100) / 20) - 1));
    check_near("worst departure from 1 / sqrt(r) on a screen", worst, 0, 0.03);
    free(waves);
    ripple_solver_free(&solver);
}

static void two_slits_put_dark_fringes_where_paths_differ_by_half_a_wave(void **state)
{
    struct object scene[] = {
        source_at(SHAPE_LINE, 10, 160, 16),
        {.shape = SHAPE_SLITS,
         .x = 39.5F,
         .y = 160,
         .angle = 90,
         .length = 999,
         .thickness = 2,
         .count = 2,
         .gap = 7,
         .spacing = 64},
    };
    struct ripple_solver solver;
    ripple_solver_init(&solver, *state, 360, 321);
    double complex *waves = steady_state(&solver, scene, 2, 1400);
    double screen[160];
    for (int i = 0; i < 160; i++)
        screen[i] = pow(cabs(waves[(160 + i) * 360 + 340]), 2);
    check_share("first dark fringe", next_minimum(screen, 0, 160), 38.01, 0.03);
    check_share("second dark fringe", next_minimum(screen, 80, 160), 121.95, 0.03);
    free(waves);
    ripple_solver_free(&solver);
}

// A packet of wavelength 32 at (200, 200) that heads 30 degrees off the x axis, `steps` steps ago.
static double slanting_packet(int x, int y, int steps)
{
    double along = (x - 200) * cos(M_PI / 6) + (y - 200) * sin(M_PI / 6) + 0.5 * steps;
    return exp(-along * along / (2 * 60 * 60) -
               pow((y - 200) * cos(M_PI / 6) - (x - 200) / 2.0, 2) / (2 * 70 * 70)) *
           sin(2 * M_PI * along / 32);
}

// Settings: 1 for the last step's rise in place of the height.
static double slanting_start(int x, int y, const double *rise)
{
    return slanting_packet(x, y, 0) - *rise * slanting_packet(x, y, 1);
}

static void waves_refract_by_snells_law(void **state)
{
    const struct object slow = {.type = OBJECT_REGION,
                                .shape = SHAPE_BLOCK,
                                .x = 900,
                                .length = 1000,
                                .width = 2000,
                                .index = 0.5F / 0.3F};
    struct ripple_solver solver;
    ripple_solver_init(&solver, *state, 720, 600);
    rebuild(&solver, &slow, 1);
    fill_with(solver.surface, ripple_solver_sheet_box(&solver), slanting_start, (double[]){0});
    fill_with(solver.velocity, ripple_solver_sheet_box(&solver), slanting_start, (double[]){1});
    run(&solver, OPEN, 950);

    // The direction in which the transmitted packet's energy flows: the sum of -u_t grad u.
    struct compute_box beyond = {EDGE_BORDER + 400, EDGE_BORDER, EDGE_BORDER + 720, EDGE_BORDER + 600};
    float *u = fetch(solver.surface, beyond);
    float *v = fetch(solver.velocity, beyond);
    double flow_x = 0;
    double flow_y = 0;
    for (int i = 320; i < 320 * 599; i++) {
        flow_x -= v[i] * (u[i + 1] - u[i - 1]);
        flow_y -= v[i] * (u[i + 320] - u[i - 320]);
    }
    // A difference over two cells gives sin k for k.
    double k = 2 * M_PI / (32 * 0.6) / hypot(flow_x, flow_y);
    check_near("degrees", atan2(asin(k * flow_y), asin(k * flow_x)) * 180 / M_PI, 17.458, 0.2);
    free(u);
    free(v);
    ripple_solver_free(&solver);
}

static void a_moving_source_is_shifted_in_pitch(void **state)
{
    enum { STEPS = 300 };
    struct object source = source_at(SHAPE_POINT, 120, 20, 24);
    source.speed = 0.25F;
    struct ripple_solver solver;
    ripple_solver_init(&solver, *state, 320, 40);
    double ahead[STEPS];
    double behind[STEPS];
    for (int step = -500; step < STEPS; step++) {
        source_step_all(&solver, &OPEN, &source, 1, (step + 500) * 0.5, 1);
        ripple_solver_step(&solver, &OPEN);
        ahead[step < 0 ? 0 : step] = height_at(&solver, 300, 20);
        behind[step < 0 ? 0 : step] = height_at(&solver, 10, 20);
    }
    check_share("ahead", frequency_of(ahead, STEPS), 2 * M_PI * 0.5 / 24 / 0.75, 0.01);
    check_share("behind", frequency_of(behind, STEPS), 2 * M_PI * 0.5 / 24 / 1.25, 0.01);
    ripple_solver_free(&solver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pulse_keeps_its_speed_and_each_edge_its_echo),
        cmocka_unit_test(each_wall_has_its_echo),
        cmocka_unit_test(a_drum_rings_at_its_frequency_and_damping_sets_its_decay),
        cmocka_unit_test(the_error_falls_with_the_square_of_the_cell),
        cmocka_unit_test(energy_and_level_do_not_drift),
        cmocka_unit_test(the_absorbing_edge_has_no_echo),
        cmocka_unit_test(the_absorbing_edge_stays_stable_at_top_speed_with_walls_in_it),
        cmocka_unit_test(sources_have_the_amplitude_asked_for_and_no_false_fringes),
        cmocka_unit_test(two_slits_put_dark_fringes_where_paths_differ_by_half_a_wave),
        cmocka_unit_test(waves_refract_by_snells_law),
        cmocka_unit_test(a_moving_source_is_shifted_in_pitch),
    };
    return cmocka_run_group_tests(tests, start_compute, stop_compute);
}
