// What it means for each preset to be right: figures read off a running sheet, beside theory.
#pragma once

#include <complex.h>
#include <math.h>

#include "sheet/sheet.h"
#include "sheet/waves/wave.h"

// One run of a check, which may step the sheet to a tick that suits it, and sends it no event.
struct check_run {
    struct sheet *sheet;
    const struct wave_state *state;
    int width, height;
    int failures;
};

struct preset_check {
    const char *preset;
    void (*measure)(struct check_run *run);
    double unsteadiness; // the factor by which its energy may differ from that at the first check
};

// Each ends with a zeroed row.
extern const struct preset_check RIPPLE_CHECKS[], WATER_CHECKS[], QUANTUM_CHECKS[];

// Prints the figure, and counts a failure unless it is within `tolerance` of theory.
void check_expect(struct check_run *run, const char *what, double measured, double theory, double tolerance);
void check_expect_share(struct check_run *run, const char *what, double measured, double theory,
                        double share);

// A field, rows first, until the next call.
const float *check_read_field(struct check_run *run, const char *name);

// A number among the sheet's settings.
double check_setting(struct check_run *run, const char *key);

void check_step(struct check_run *run);
// Runs until the first object, a source or a boat, has just passed that x.
void check_await_passing(struct check_run *run, float x);

// The wavelength along a row of the height, between two columns.
double check_wavelength(struct check_run *run, int row, int from, int to);

// How far from the axis the paths from two points `spacing` apart differ by that much, `distance` away.
double check_fringe(double difference, double spacing, double distance);

static inline double degrees(double radians)
{
    return radians * 180 / M_PI;
}
