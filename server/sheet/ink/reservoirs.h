// The paint that each open stroke's brush carries, and its exchanges with the wet paper: see
// shaders/ink/reservoir.glsl. The reservoirs stay on the back end, so nothing waits for a GPU.
//
// Exchanges are queued, and run after the marks of their tick. When they run affects the state, so it must
// follow from the log alone.
#pragma once

#include "sheet/ink/stamp_batch.h"
#include "sheet/ink/tools.h"

enum { RESERVOIR_SLOTS = 256, QUEUED_EXCHANGES = 256 };

// The field `held` has a row for each slot, with the four members of its paint in counts.
#define RESERVOIR_CELLS ((struct compute_box){0, 0, 4, RESERVOIR_SLOTS})

// An open stroke's use of a reservoir. Saved through the table in records.c.
struct reservoir_use {
    int32_t slot;
    uint32_t used;   // until its first exchange, the slot holds an earlier stroke's paint
    float travelled; // pixels since its last exchange
    float widest;    // radius so far. It sets the reservoir's size, so that a tapering end gets no blot
};

// The parameters of the four kernels, each of which takes some of them.
struct exchange_params {
    float x, y, per_radius, stroke;
    struct ink_paint paint;
    float index;    // in its dispatch
    float from, to; // the rows or columns to add up
    float slot;
    float blends, takes; // shares of a pixel's paint: evened out, and taken into the reservoir
    float lays;          // the share of the reservoir that one pixel gets
    float keeps;         // 0 empties the reservoir first
    float black_lag;
    float stirs; // 1 leaves standing water to the current, which draws its paint into eddies
};

struct queued_exchange {
    struct compute_box box;
    struct exchange_params params;
    int round; // exchanges of one round share no pixel and no reservoir, so they can share a dispatch
};

struct ink_reservoirs {
    struct stamp_batch *batch;
    struct compute_field *held;                  // state
    struct compute_field *sums, *offers, *gains; // scratch
    int count;
    int64_t pixels;
    struct queued_exchange queue[QUEUED_EXCHANGES];
};

void reservoirs_init(struct ink_reservoirs *reservoirs, struct stamp_batch *batch);
void reservoirs_destroy(struct ink_reservoirs *reservoirs);

// Queues the exchanges that fall along a segment whose mark has been added to the batch.
void reservoirs_follow(struct ink_reservoirs *reservoirs, struct reservoir_use *use, int32_t stroke,
                       const struct paint_load *load, const struct stroke_segment *segment);

// Call before each step. An exchange skips any pixel that its stroke has since lost, to an undo or another
// stroke.
void reservoirs_run(struct ink_reservoirs *reservoirs);

// Whether the stroke's first exchange has run, so that its slot no longer holds an earlier stroke's paint.
bool reservoirs_is_rinsed(const struct ink_reservoirs *reservoirs, const struct reservoir_use *use);

// About what share of its reservoir a brush lays on a pixel in one calm pass.
float reservoirs_share_laid(const struct paint_load *load, float radius);
