// Drives a sheet with events written as in a log, but with single quotes for double.
#pragma once

#include "measure.h"
#include "sheet/sheet.h"

struct sheet *script_open(struct compute *compute, const char *kind, int width, int height);

// Applies an event of that pointer now. False, with the reason, if the grammar or the sheet refuses it.
bool script_try(struct sheet *sheet, uint32_t who, const char *text, struct error *error);

// Applies an event of pointer 1, and fails the test if it is refused.
void script_do(struct sheet *sheet, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Fails the test unless the event is refused for that reason, leaving the state as it was.
void script_expect_refusal(struct sheet *sheet, const char *text, const char *reason);

void script_run(struct sheet *sheet, uint32_t ticks);

// Figures of a field. Each fails the test if the field is not finite.
struct summary {
    double sum, sum_of_squares, largest; // `largest` is by absolute value
    double centre_x, centre_y;           // weighted by the square
};
struct summary script_summarise(struct sheet *sheet, const char *field);
double script_cell(struct sheet *sheet, const char *field, int x, int y);

struct hash {
    char text[SNAPSHOT_HASH_SIZE];
};
struct hash script_hash(struct sheet *sheet);
