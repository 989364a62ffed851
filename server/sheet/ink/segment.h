// A segment: one short, straight part of a stroke. stroke_path.c makes them, and a tool stamps them.
#pragma once

#include <math.h>
#include <stdbool.h>

#include "compute/kernel.h"

struct ink_disc {
    float x, y, radius;
};

// The tool's outline sweeps from one disc to the other.
struct stroke_segment {
    struct ink_disc from, to;
    float pressure;
    float side;           // as in struct tool_pose
    float edge_x, edge_y; // of a flat brush, as a unit vector
    float speed;          // pixels a second
    float ms;             // that the segment took
    float rest_ms;        // the part of that time for which the tool has been at rest
    float mixing;         // 0 to 1: see stirring.h
    float stirring;       // 0 to 1: see stirring.h
    bool edge_only;       // it changes only what lies ahead of the disc `from`
    float unrubbed;       // pixels that the segments just before it travelled in that way
    float travelled;      // pixels, before this segment
};

// The pixels within `margin` of a segment. May reach off the sheet.
static inline struct compute_box segment_box(const struct stroke_segment *segment, float margin)
{
    float reach = fmaxf(segment->from.radius, segment->to.radius) + margin;
    return (struct compute_box){(int32_t)floorf(fminf(segment->from.x, segment->to.x) - reach),
                                (int32_t)floorf(fminf(segment->from.y, segment->to.y) - reach),
                                (int32_t)floorf(fmaxf(segment->from.x, segment->to.x) + reach) + 1,
                                (int32_t)floorf(fmaxf(segment->from.y, segment->to.y) + reach) + 1};
}

// Those of them that its mark can change.
struct compute_box segment_mark_box(const struct stroke_segment *segment, float margin);

// SWEEP in tools.glsl
struct sweep {
    float x, y, dir_x, dir_y, length, radius, flare, lean;
};

struct sweep sweep_of(struct ink_disc from, struct ink_disc to);

// Piece number `index` of a segment that is cut into `count` equal pieces.
struct stroke_segment segment_piece(struct stroke_segment whole, int index, int count);
