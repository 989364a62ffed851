// The perspective view of a height field: the lit surface in relief, seen from in front and above.
#pragma once

#include "compute/compute.h"

struct height_view_input;

// Scratch fields of the picture's size, which every sheet of that size shares.
struct perspective {
    struct compute_field *colours, *tops;
};

void perspective_init(struct perspective *perspective, struct compute *compute, int width, int height);
void perspective_free(struct perspective *perspective);

void perspective_draw(struct compute *compute, const struct height_view_input *input,
                      struct compute_field *image);
