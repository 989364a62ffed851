// Reads what each open stroke's brush carries, for its painter's page. It changes no state, and never waits
// for a GPU.
#pragma once

#include "sheet/ink/open_strokes.h"

struct buffer;

struct brush_readings {
    struct compute_readback *held; // of the reservoirs
    bool under_way;
    int32_t serials[RESERVOIR_SLOTS]; // the stroke whose paint each slot held when the readback began, or 0
};

void brush_readings_init(struct brush_readings *readings, const struct ink_reservoirs *reservoirs);
void brush_readings_destroy(struct brush_readings *readings);

// See `read_brushes` in kind.h.
bool brush_readings_take(struct brush_readings *readings, const struct open_strokes *strokes,
                         struct buffer *brushes);
