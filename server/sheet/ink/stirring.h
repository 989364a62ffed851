// Tells a stroke that stirs from one that paints. Scrubbing turns at corners, and a wavy line turns both
// ways, so only going round in circles counts. A stroke that has turned back in any way is mixing, for the
// rest of its length.
#pragma once

#include "sheet/ink/segment.h"
#include "sheet/ink/tools.h"

// Saved through the table in records.c. Zeroed, it is that of a new stroke.
struct stirring {
    float dx, dy;       // from the last point at which the direction was taken
    float dir_x, dir_y; // that direction, as a unit vector
    float turned;       // recently, in radians clockwise
    float way_x, way_y; // the mean of its recent directions, which is short if it has turned back
    float mixing;
};

// Follows a segment, and sets its `stirring` and `mixing`. `unit` is the sheet's height over 1080.
void stirring_follow(struct stirring *stirring, const struct paint_load *load, struct stroke_segment *segment,
                     float unit);

// How strong a current a segment makes, from 0 to 1. Above the middle setting of `flow`, every stroke makes
// one.
static inline float stirring_at_flow(const struct stroke_segment *segment, float flow)
{
    return fmaxf(segment->stirring, 2 * flow - 1);
}
