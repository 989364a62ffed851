// Cuts a pass or a batch of stamps into pieces that share no cell, and so can run at the same time.
// Within a piece stamps apply in order, so every cell gets its stamps in order.
#pragma once

#include <stdbool.h>

#include "compute/kernel.h"

struct plan_piece {
    struct compute_box box;
    int32_t first_stamp, end_stamp; // every stamp that touches the box is in this range; others may be too
};

struct plan {
    int piece_width, piece_height; // the most cells; the back end sets these once
    bool keeps_boxes_whole;        // then only stamps are cut to that size
    struct plan_piece *pieces;
    size_t piece_count, piece_capacity;
    const struct compute_stamp *stamps; // borrowed
    size_t stamp_count;
    const struct compute_box *boxes; // borrowed: those that the pieces were cut from
    size_t box_count;
};

// One stamp, applied within each of some boxes. The stamp's own box clips them.
void plan_boxes(struct plan *plan, const struct compute_stamp *stamp, const struct compute_box *boxes,
                size_t count);

// Each stamp applied within its own box, clipped to `bounds`, which starts at (0, 0).
void plan_stamps(struct plan *plan, const struct compute_stamp *stamps, size_t count,
                 const struct compute_box *bounds);

void plan_free(struct plan *plan);
