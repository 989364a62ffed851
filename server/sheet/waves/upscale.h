// Doubles a field for display, so that a small sheet is shaded at a size that looks smooth on a projector.
#pragma once

#include "compute/compute.h"
#include "sheet/kind.h"

// Pixels of picture to a cell: 2 for a small sheet, otherwise 1.
int upscale_factor(const struct sheet_spec *spec);

struct upscaler {
    struct compute *compute;
    int width, height;                    // of the sheet
    struct compute_field *wide, *doubled; // NULL at a scale of 1
};

void upscaler_init(struct upscaler *upscaler, struct compute *compute, const struct sheet_spec *spec);
void upscaler_free(struct upscaler *upscaler);

// The field at the picture's size, until the next call. At a scale of 1 it is the field itself.
struct compute_field *upscaler_apply(struct upscaler *upscaler, struct compute_field *field);
