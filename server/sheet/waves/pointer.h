// The pointers that are touching a wave sheet, and the drops that a tap or a drag makes.
#pragma once

#include "sheet/waves/object.h"

enum { POINTERS_MAX = 128 };

struct pointer {
    uint32_t who;
    uint32_t down;          // 0 or 1
    uint32_t tool;          // enum tool
    uint32_t gentle;        // 0 or 1: a pupil's, whose drops are smaller and fewer
    uint32_t marker_stroke; // the number of a marker's stroke
    uint32_t ready_tick;    // until when this pointer's next tap must wait
    struct point at;
    struct point trailing; // at first where it went down; later its last drop, or its boat
};

struct pointers {
    struct pointer slots[POINTERS_MAX];
};

// NULL unless that pointer is down.
struct pointer *pointers_find(struct pointers *pointers, uint32_t who);

// Puts a pointer down, or restarts its stroke. NULL if too many are touching the sheet.
struct pointer *pointers_press(struct pointers *pointers, uint32_t who, uint32_t tick, struct point at);

bool pointers_any_down(const struct pointers *pointers);
bool pointers_are_valid(const struct pointers *pointers);

// Whether a pointer that has just gone down may make a drop. A pointer gets ten a second, and a gentle one
// four.
bool pointer_tap(struct pointer *pointer, uint32_t tick);

enum { POINTER_MAX_TRAIL = 4 }; // drops a tick

// Moves `trailing` up to the pointer, and lists where drops fall on the way: `spacing` cells apart, or
// further if the pointer is fast. A gentle pointer gets twelve a second. Call it once a tick. Returns how
// many.
int pointer_trail(struct pointer *pointer, uint32_t tick, float spacing,
                  struct point drops[POINTER_MAX_TRAIL]);

// The share of its usual height that a drop of this pointer has.
static inline float pointer_strength(const struct pointer *pointer)
{
    return pointer->gentle ? 0.6F : 1;
}
