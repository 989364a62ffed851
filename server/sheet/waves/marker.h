// Strokes of the marker tool. The page draws them over the picture, and they never touch the field.
#pragma once

#include "sheet/waves/object.h"

enum { MARKER_MAX_STROKES = 96, MARKER_MAX_POINTS = 64 };

struct marker_stroke {
    uint32_t number; // from 1, and never used again
    uint32_t color;  // 0xrrggbb
    int32_t point_count;
    struct point points[MARKER_MAX_POINTS];
};

struct marker_strokes {
    uint32_t last_number;
    int32_t count;
    struct marker_stroke strokes[MARKER_MAX_STROKES]; // oldest first
};

// Starts a stroke, in place of the oldest if need be, and returns its number.
uint32_t marker_begin(struct marker_strokes *marker, uint32_t color, struct point at);

// Adds a point, unless it is within `spacing` cells of the last or the stroke has gone. A full stroke carries
// on as a new one, so this returns the number to use next.
uint32_t marker_extend(struct marker_strokes *marker, uint32_t number, struct point at, float spacing);

// Does nothing if there is no such stroke.
void marker_remove(struct marker_strokes *marker, uint32_t number);
void marker_wipe(struct marker_strokes *marker);

bool marker_strokes_are_valid(const struct marker_strokes *marker);

// A new object with its number, colour and points.
json_t *marker_stroke_to_json(const struct marker_stroke *stroke);
