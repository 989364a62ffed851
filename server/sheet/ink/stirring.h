// Tells a stroke that stirs from one that paints. Scrubbing turns at corners, and a wavy line turns both
// ways, so only going round in circles counts.
#pragma once

#include "sheet/ink/segment.h"
#include "sheet/ink/tools.h"

// Saved through the table in records.c. Zeroed, it is that of a new stroke.
struct stirring {
    float dx, dy;       // from the last point at which the direction was taken
    float dir_x, dir_y; // that direction, as a unit vector
    float turned;       // recently, in radians clockwise
};

// Follows a segment, and returns how much the stroke is stirring, from 0 to 1. `unit` is the sheet's height
// over 1080.
float stirring_follow(struct stirring *stirring, const struct paint_load *load,
                      const struct stroke_segment *segment, float unit);

// How strong a current a segment makes, from 0 to 1. Above the middle setting of `flow`, every stroke makes
// one.
static inline float stirring_at_flow(const struct stroke_segment *segment, float flow)
{
    return fmaxf(segment->stirring, 2 * flow - 1);
}
