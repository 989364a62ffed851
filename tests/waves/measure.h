// What the physics tests share: a CPU back end, fields as arrays, and ways to read figures off them.
#pragma once

#include <math.h>

#include "compute/compute.h"
#include "support/test.h"

// A group's setup and teardown. Its tests find the `struct compute` in *state.
int start_compute(void **state);
int stop_compute(void **state);

// Prints the figure, and fails the test unless it is within `tolerance` of what is expected.
void check_near(const char *what, double measured, double expected, double tolerance);

// The same, with the tolerance as a share of what is expected.
void check_share(const char *what, double measured, double expected, double share);

// A box of a field, rows first. The caller frees it.
float *fetch(struct compute_field *field, struct compute_box box);

// One cell.
double fetch_cell(struct compute_field *field, int x, int y);

// Sets each cell of a box to shape(x, y, settings), with x and y counted from the box's corner.
typedef double shape_function(int x, int y, const double *settings);
void fill_with(struct compute_field *field, struct compute_box box, shape_function *shape,
               const double *settings);

// Where the next local minimum after index `from` lies, between samples.
double next_minimum(const double *samples, int from, int count);

// The angular frequency, per sample, of an oscillation about zero: from its first and last zero crossings.
double frequency_of(const double *samples, int count);
