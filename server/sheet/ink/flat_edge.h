// The angle of a flat brush. Its edge lies across a stylus's lean, or else across the stroke.
#pragma once

#include <stdbool.h>

#include "sheet/ink/stirring.h"
#include "sheet/ink/stroke_path.h"

// A unit vector, or zero until the angle is known. Saved through the table in records.c.
struct flat_edge {
    float x, y;
};

// The number of pieces to cut a segment into, so that the outline of a brush that is turning has no steps.
int flat_edge_pieces(const struct flat_edge *edge, struct ink_sample sample,
                     const struct stroke_segment *segment);

// Turns the edge as far as it can in one segment, and puts it in the segment. False if the angle is not known
// yet. A stroke that is `ending` without one gets a level edge.
bool flat_edge_follow(struct flat_edge *edge, struct ink_sample sample, const struct stirring *heading,
                      bool ending, struct stroke_segment *segment);
