// The water presets. The numbers here are those of their files.
#include <stdlib.h>

#include "check.h"

enum { WIDTH = 512, HEIGHT = 256, MIDDLE = 128 };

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

const struct preset_check WATER_CHECKS[] = {
    {"raindrop-rings", raindrop_rings, 8}, // a second or two of rain holds few drops
    {"kelvin-wake", kelvin_wake, 1.05},
    {0},
};
