// The ink sheet: pen, brush and water on paper. An event passes through hands, stroke and tools to a batch of
// stamps on the medium, with the history saving what they cover. A step is wash and flow. The physics is in
// shaders/ink.
#pragma once

#include "sheet/ink/hands.h"
#include "sheet/kind.h"

struct ink {
    struct ink_medium medium;
    struct ink_batch batch;
    struct ink_history history;
    struct ink_hands hands;
    uint32_t tick;     // of the next step, as far as anything depends on it
    int prepared_rows; // of tiles, for the next snapshot
    struct compute_readback *picture;
    struct compute_box *shaded; // room for a box to each tile of the picture
};

extern const struct sheet_kind INK_KIND;
