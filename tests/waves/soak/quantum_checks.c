// The quantum presets. The numbers here are those of their files.
#include <stdlib.h>

#include "check.h"
#include "waves/measure.h"

enum { WIDTH = 512, HEIGHT = 256 };

static void await_flight(struct check_run *run, double time)
{
    while (run->state->flight >= time)
        check_step(run);
    while (run->state->flight < time)
        check_step(run);
}

struct spread {
    double norm, x, sigma;
};

static struct spread spread_of(struct check_run *run)
{
    const float *density = check_read_field(run, "density");
    double sums[3] = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        for (int power = 0; power < 3; power++)
            sums[power] += density[i] * pow(i % WIDTH, power);
    double x = sums[1] / sums[0];
    return (struct spread){sums[0], x, sqrt(sums[2] / sums[0] - x * x)};
}

static void spreading_packet(struct check_run *run)
{
    await_flight(run, 300);
    struct spread spread = spread_of(run);
    double time = run->state->flight;
    check_expect_share(run, "sigma", spread.sigma, 5 * hypot(1, time / 50), 0.005);
    check_expect(run, "x", spread.x, 70 + 0.6 * time, 0.2);
}

// A square barrier's, averaged over the packet's momenta.
static double transmission(double level, double thickness, double mean_k, double sigma)
{
    double sum = 0, weights = 0;
    for (int i = -50; i <= 50; i++) {
        double k = mean_k + i / (20 * sigma), energy = k * k / 2, weight = exp(-i * i / 200.0);
        double complex inside = csinh(csqrt(2 * (level - energy)) * thickness);
        sum += weight / (1 + level * level * creal(inside * inside) / (4 * energy * (level - energy)));
        weights += weight;
    }
    return sum / weights;
}

static void tunnelling(struct check_run *run)
{
    await_flight(run, 700);
    struct instrument_values *values = readings_read_now(run->sheet->state);
    check_expect_share(run, "transmitted", values->instrument_data[ROW_TOTALS][TOTAL_TRANSMITTED],
                       transmission(0.26, 4, 0.6, 20), 0.05);
    free(values);
}

// How many cells from the middle of a screen 192 long its first dark fringe lies.
static double dark_fringe(struct check_run *run)
{
    await_flight(run, 200);
    struct instrument_values *values = readings_read_now(run->sheet->state);
    double screen[SCREEN_SAMPLES / 2];
    for (int i = 0; i < SCREEN_SAMPLES / 2; i++)
        screen[i] = values->instrument_data[ROW_GATHERED][SCREEN_SAMPLES / 2 + i];
    free(values);
    return (next_minimum(screen, 5, SCREEN_SAMPLES / 2) + 0.5) * 192 / SCREEN_SAMPLES;
}

static void double_slit(struct check_run *run)
{
    check_expect_share(run, "dark fringe", dark_fringe(run), check_fringe(M_PI / 0.75, 40, 198.5), 0.03);
}

static double paced_hits(const struct check_run *run)
{
    double count = 0;
    for (int i = 0; i < SCREEN_SAMPLES; i++)
        count += run->state->instruments.paced_hits.hits[i];
    return count;
}

// In nanometres, beside de Broglie's wavelength for an electron at 729 km/s.
static void single_electrons(struct check_run *run)
{
    double before = paced_hits(run), wavelength = 1e9 * 6.62607e-34 / (9.10938e-31 * 729e3);
    sheet_advance(run->sheet, run->sheet->tick + 4 * TICKS_PER_S);
    check_expect(run, "hits in a second", (paced_hits(run) - before) / 4, 3, 0.25);
    check_expect_share(run, "dark fringe", 1e9 * check_setting(run, "cell") * dark_fringe(run),
                       check_fringe(wavelength / 2, 4, 17.85), 0.03);
}

static void harmonic_trap(struct check_run *run)
{
    struct spread spread = spread_of(run);
    check_expect(run, "norm", spread.norm, 1, 1e-4);
    check_expect(run, "x", spread.x, 255.5 - 120 * cos(0.006 * run->state->flight), 0.5);
    check_expect_share(run, "sigma", spread.sigma, 9.129, 0.01);
}

const struct preset_check QUANTUM_CHECKS[] = {
    {"spreading-packet", spreading_packet, 1.01}, {"tunnelling", tunnelling, 1.01},
    {"quantum-double-slit", double_slit, 1.01},   {"single-electrons", single_electrons, 1.01},
    {"harmonic-trap", harmonic_trap, 1.01},       {0},
};
