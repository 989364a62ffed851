// A field together with a copy in plain memory, against which tests check it.
#pragma once

#include "compute/compute.h"

struct grid {
    struct compute_field *field;
    int width, height;
    uint32_t *words;
};

// All zeros.
struct grid grid_create(struct compute *compute, int width, int height);

// Arbitrary words, or floats from `least` to `most`; the same on every call.
struct grid grid_of_words(struct compute *compute, int width, int height);
struct grid grid_of_floats(struct compute *compute, int width, int height, float least, float most);

void grid_destroy(struct grid *grid);

struct compute_box grid_box(const struct grid *grid);

// Between the field and the copy.
void grid_upload(const struct grid *grid);
void grid_download(struct grid *grid);

// These read the copy, and give zero outside it.
uint32_t grid_word(const struct grid *grid, int x, int y);
float grid_float(const struct grid *grid, int x, int y);

// Fails the test unless the field equals the copy.
void grid_check(const struct grid *grid);

#define FOR_EACH_CELL(box)                    \
    for (int y = (box).y0; y < (box).y1; y++) \
        for (int x = (box).x0; x < (box).x1; x++)
