// The marker's strokes. They lie over the picture, and never touch the field.
#pragma once

#include "sheet/waves/object.h"

enum { MARKS_MAX = 96, MARK_MAX_POINTS = 64 };

// Every member is 32 bits wide.
struct mark {
    uint32_t number; // from 1, and never used again
    uint32_t color;  // 0xrrggbb
    int32_t point_count;
    struct point points[MARK_MAX_POINTS];
};

struct marks {
    uint32_t last_number;
    int32_t count;
    struct mark strokes[MARKS_MAX]; // oldest first
};

// Starts a stroke, in place of the oldest if need be, and returns its number.
uint32_t marks_begin(struct marks *marks, uint32_t color, struct point at);

// Adds a point, unless it is within `spacing` cells of the last or the stroke has gone. A full stroke carries
// on as a new one, so this returns the number to use next.
uint32_t marks_extend(struct marks *marks, uint32_t number, struct point at, float spacing);

// Does nothing if there is no such stroke.
void marks_remove(struct marks *marks, uint32_t number);
void marks_wipe(struct marks *marks);

bool marks_are_sound(const struct marks *marks);

// A new object with its number, colour and points.
json_t *mark_to_json(const struct mark *mark);
