// The water and quantum presets. The numbers here are those of their files.
#include <stdlib.h>

#include "check.h"
#include "waves/measure.h"

enum { WIDTH = 512, HEIGHT = 256, MIDDLE = 128 };

// ---- Water

static const double RING_WAVENUMBER = 2 * M_PI / 16; // radians a cell

struct component {
    double complex amount;
    double wavenumber;
};

// How much there is of waves about 16 cells long that run along the sheet, away from its edges. The window
// lets in lengths some 4% to either side, in a mix that depends on where the rain fell, so this finds their
// mean wavenumber too.
static struct component component(struct check_run *run)
{
    const float *height = check_read_field(run, "height");
    double complex along[WIDTH], slope[WIDTH], sum = 0, sloped = 0;
    for (int x = 0; x < WIDTH; x++) {
        double angle = M_PI * x / WIDTH;
        double complex shared = pow(sin(angle), 3) * cexp(I * RING_WAVENUMBER * x);
        along[x] = sin(angle) * shared;
        slope[x] = 4 * M_PI / WIDTH * cos(angle) * shared;
    }
    for (int y = 0; y < HEIGHT; y++) {
        double window = pow(sin(M_PI * y / HEIGHT), 4);
        for (int x = 0; x < WIDTH; x++) {
            sum += window * height[y * WIDTH + x] * along[x];
            sloped += window * height[y * WIDTH + x] * slope[x];
        }
    }
    return (struct component){sum, RING_WAVENUMBER + cimag(sloped / sum)};
}

// Radians a second, for a wavenumber in radians a cell.
static double ring_frequency(double wavenumber)
{
    double k = fabs(wavenumber) / 0.001;
    return sqrt(9.81 * k + 7.2e-5 * k * k * k);
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Each tick's turn is referred to exactly 16 cells. The median leaves out the ticks in which a drop lands.
static void raindrop_rings(struct check_run *run)
{
    enum { TICKS = 240 };
    double turns[TICKS], seconds = 0.2 / TICKS_PER_S, theory = ring_frequency(RING_WAVENUMBER);
    struct component before = {0}, now = {0};
    for (int tick = -2; tick < TICKS; tick++) {
        check_step(run);
        struct component after = component(run);
        if (tick >= 0)
            turns[tick] = creal((before.amount + after.amount) / (2 * now.amount)) + cos(theory * seconds) -
                          cos(ring_frequency(now.wavenumber) * seconds);
        before = now;
        now = after;
    }
    qsort(turns, TICKS, sizeof *turns, compare);
    check_expect_share(run, "omega of 16 mm", acos(turns[TICKS / 2]) / seconds, theory, 0.01);
}

// The wedge's edge is where the wake falls to 0.663 of its peak, as for the Airy function.
static void kelvin_wake(struct check_run *run)
{
    check_await_passing(run, 440);
    check_expect_share(run, "wavelength astern", check_wavelength(run, MIDDLE, 220, 400),
                       2 * M_PI * 3 * 3 / 9.81 / 0.25, 0.02);
    const float *height = check_read_field(run, "height");
    enum { TENTHS = 250 };
    double rays[TENTHS] = {0}, peak = 0;
    for (int tenth = 0; tenth < TENTHS; tenth++) {
        for (int astern = 190; astern < 260; astern++)
            rays[tenth] +=
                pow(height[(int)(MIDDLE + astern * tan(tenth * M_PI / 1800)) * WIDTH + 440 - astern], 2);
        peak = fmax(peak, rays[tenth]);
    }
    int edge = TENTHS - 1;
    while (rays[edge] < 0.663 * 0.663 * peak)
        edge--;
    check_expect(run, "half-angle", edge / 10.0, 19.47, 1);
}

// ---- Quantum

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

static void double_slit(struct check_run *run)
{
    await_flight(run, 200);
    struct instrument_values *values = readings_read_now(run->sheet->state);
    double screen[SCREEN_SAMPLES / 2];
    for (int i = 0; i < SCREEN_SAMPLES / 2; i++)
        screen[i] = values->instrument_data[ROW_GATHERED][SCREEN_SAMPLES / 2 + i];
    free(values);
    double dark = (next_minimum(screen, 5, SCREEN_SAMPLES / 2) + 0.5) * 192 / SCREEN_SAMPLES;
    check_expect_share(run, "dark fringe", dark, check_fringe(M_PI / 0.75, 40, 198.5), 0.03);
}

static void harmonic_trap(struct check_run *run)
{
    struct spread spread = spread_of(run);
    check_expect(run, "norm", spread.norm, 1, 1e-4);
    check_expect(run, "x", spread.x, 255.5 - 120 * cos(0.006 * run->state->flight), 0.5);
    check_expect_share(run, "sigma", spread.sigma, 9.129, 0.01);
}

const struct preset_check SPECTRAL_CHECKS[] = {
    {"raindrop-rings", raindrop_rings, 8}, // a second or two of rain holds few drops
    {"kelvin-wake", kelvin_wake, 1.05},     {"spreading-packet", spreading_packet, 1.01},
    {"tunnelling", tunnelling, 1.01},       {"quantum-double-slit", double_slit, 1.01},
    {"harmonic-trap", harmonic_trap, 1.01}, {0},
};
