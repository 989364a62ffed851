// Helpers for the ink tests: painting on a sheet through its events, and measuring its fields and its
// picture.
#pragma once

#include "compute/compute.h"
#include "sheet/sheet.h"

// The keys of a `down`. On a sheet 360 high, size 1 is the usual size on one 1080 high.
#define PEN "\"tool\":\"pen\",\"size\":1"
#define WATER "\"tool\":\"brush\",\"size\":0.6"
#define PAINT(color) WATER ",\"load\":0.5,\"color\":\"" color "\""
#define BOX(...) ((struct compute_box){__VA_ARGS__})
#define LINE(...) ((struct line){__VA_ARGS__})
#define EVERYWHERE BOX(0, 0, 4096, 4096)

#define assert_between(value, least, most) check_between(#value, value, least, most)

struct line {
    double x0, y0, x1, y1;
};

struct circle {
    double x, y, radius;
};

struct rgb {
    double red, green, blue;
};

// Prints the figure, and fails unless it lies in the range.
void check_between(const char *what, double value, double least, double most);

// A cmocka group's fixture: the back end of every sheet from new_sheet().
int painting_set_up(void **state);
int painting_tear_down(void **state);

struct sheet *new_sheet(int width, int height);

// Applies the event {"op":OP,...}, its other keys being the formatted text.
void apply_event(struct sheet *sheet, uint32_t who, const char *op, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void apply_op(struct sheet *sheet, uint32_t who, const char *op);

// Puts a tool down and draws it along a line at `speed` pixels a tick. The first leaves it down.
void begin_stroke(struct sheet *sheet, uint32_t who, const char *tool, struct line line, double pressure,
                  double speed);
void draw_stroke(struct sheet *sheet, uint32_t who, const char *tool, struct line line, double pressure,
                 double speed);

// A stroke at full pressure that goes round and round.
void draw_circles(struct sheet *sheet, const char *tool, struct circle circle, double turns, double speed);

// Covers the sheet at once, without stirring it.
void flood_sheet(struct sheet *sheet, const char *tool);

void advance_ticks(struct sheet *sheet, uint32_t ticks);

// Steps until the sheet is at rest, and returns the seconds that took.
double wait_until_dry(struct sheet *sheet);

// The caller frees its values.
struct sheet_field read_field(struct sheet *sheet, const char *name);

// Over the part of a box that is on the sheet: the sum of a field's channels, and the picture's mean colour.
double field_sum(struct sheet *sheet, const char *field, struct compute_box box);
double sum_in_box(struct sheet_field field, struct compute_box box);
struct rgb mean_colour(struct sheet *sheet, struct compute_box box);

// The pixels of a box at which two sheets differ in paint or water.
int count_differences(struct sheet *a, struct sheet *b, struct compute_box box);
