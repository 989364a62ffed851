// What it means for each preset to be right: figures read off a running sheet, beside theory.
#pragma once

#include <complex.h>
#include <math.h>

#include "sheet/sheet.h"
#include "sheet/waves/wave.h"

// One sitting. An exam may run the sheet on to a telling moment, and sends it no event.
struct sitting {
    struct sheet *sheet;
    const struct wave_state *state;
    int width, height;
    int failures;
};

struct exam {
    const char *preset;
    void (*sit)(struct sitting *sitting);
    double unsteadiness; // the factor by which its energy may differ from that at the first sitting
};

// Each ends with a zeroed row.
extern const struct exam RIPPLE_EXAMS[], SPECTRAL_EXAMS[];

// Prints the figure, and counts a failure unless it is within `tolerance` of theory.
void exam_expect(struct sitting *sitting, const char *what, double measured, double theory, double tolerance);
void exam_expect_share(struct sitting *sitting, const char *what, double measured, double theory,
                       double share);

// A field, rows first, until the next call.
const float *exam_field(struct sitting *sitting, const char *name);

void exam_step(struct sitting *sitting);
// Runs until the first object, a source or a boat, has just passed that x.
void exam_await_passing(struct sitting *sitting, float x);

// The wavelength along a row of the height, between two columns.
double exam_wavelength(struct sitting *sitting, int row, int from, int to);

// How far from the axis the paths from two points `spacing` apart differ by that much, `distance` away.
double exam_fringe(double difference, double spacing, double distance);

static inline double degrees(double radians)
{
    return radians * 180 / M_PI;
}
