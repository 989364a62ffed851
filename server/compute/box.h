// Arithmetic on boxes of cells.
#pragma once

#include <stdbool.h>

#include "compute/kernel.h"

static inline bool box_is_empty(struct compute_box box)
{
    return box.x0 >= box.x1 || box.y0 >= box.y1;
}

static inline bool box_contains(struct compute_box outer, struct compute_box inner)
{
    return inner.x0 >= outer.x0 && inner.y0 >= outer.y0 && inner.x1 <= outer.x1 && inner.y1 <= outer.y1;
}

// May be empty.
static inline struct compute_box box_intersection(struct compute_box a, struct compute_box b)
{
    return (struct compute_box){a.x0 > b.x0 ? a.x0 : b.x0, a.y0 > b.y0 ? a.y0 : b.y0,
                                a.x1 < b.x1 ? a.x1 : b.x1, a.y1 < b.y1 ? a.y1 : b.y1};
}

// The least box that holds both, neither of which may be empty.
static inline struct compute_box box_hull(struct compute_box a, struct compute_box b)
{
    return (struct compute_box){a.x0 < b.x0 ? a.x0 : b.x0, a.y0 < b.y0 ? a.y0 : b.y0,
                                a.x1 > b.x1 ? a.x1 : b.x1, a.y1 > b.y1 ? a.y1 : b.y1};
}

// Of its words, packed.
static inline size_t box_bytes(struct compute_box box)
{
    return (size_t)(box.x1 - box.x0) * (size_t)(box.y1 - box.y0) * sizeof(uint32_t);
}
