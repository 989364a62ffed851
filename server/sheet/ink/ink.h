// The ink sheet: pen, brush and water on paper. A pointer event goes to its open stroke, whose path cuts it
// into segments, which the tool turns into stamps on the canvas. Undo first saves what they will cover. A
// step runs the brushes' exchanges in reservoirs.c, and then wash.c. The physics is in shaders/ink.
#pragma once

#include "sheet/ink/brush_readings.h"
#include "sheet/ink/open_strokes.h"
#include "sheet/kind.h"

struct ink {
    struct ink_canvas canvas;
    struct stamp_batch batch;
    struct ink_undo undo;
    struct ink_reservoirs reservoirs;
    struct open_strokes strokes;
    struct brush_readings brush_readings;
    struct ink_masks masks;
    uint32_t tick;     // of the next step, as far as anything depends on it
    int step_part;     // the next, which is 0 between steps
    int prepared_rows; // of tiles, for the next snapshot
    struct compute_readback *picture;
    struct compute_box *shaded; // space for one box for each tile of the picture
};

extern const struct sheet_kind INK_KIND;
