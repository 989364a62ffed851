// The views of a height field, and the running mean that one of them shows.
#pragma once

#include "compute/compute.h"
#include "sheet/waves/perspective.h"
#include "sheet/waves/spectrum.h"
#include "sheet/waves/units.h"

enum height_view { VIEW_WATER, VIEW_AMPLITUDE, VIEW_INTENSITY, VIEW_PERSPECTIVE };

extern const char *const VIEW_WORDS[];

// What a view is drawn from. The picture, width x height, lies `margin` cells inside each field.
struct height_view_input {
    int width, height, margin;
    struct compute_field *values;          // heights, or for VIEW_INTENSITY their mean squares
    struct compute_field *medium, *walls;  // as shape_raster_draw() leaves them; zeros will do for open water
    float full_scale;                      // the height of a strong wave
    float magnification;                   // pixels to a cell of the sheet
    enum wave_medium waves;                // what the heights stand for
    struct linear_colour light;            // for WAVES_LIGHT
    const struct perspective *perspective; // for VIEW_PERSPECTIVE
};

void height_view_draw(struct compute *compute, enum height_view view, const struct height_view_input *input,
                      struct compute_field *image);

// Folds a box of the surface into its mean square, of which it replaces `share`.
void height_view_update_mean_square(struct compute *compute, struct compute_field *surface,
                                    struct compute_field *mean_square, struct compute_box box, float share);
