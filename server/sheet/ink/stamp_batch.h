// The stamps of one tick, gathered so that many strokes cost four dispatches. The result is always that of
// running each stamp as it is added, so the timing of a flush never affects the state.
#pragma once

#include "sheet/ink/canvas.h"

enum { BATCH_STAMPS = 256 };
enum { BATCH_PIXELS = 1 << 19 }; // of marks: about 2 ms on a CPU, for which every other room waits

// In the order in which they run.
enum batch_queue {
    BATCH_SAVES,      // blocks from the canvas to the staging field, for undo
    BATCH_MARKS,      // tools on the sheet
    BATCH_PUSHES,     // brushes on the current
    BATCH_AGITATIONS, // brushes on the water round them
    BATCH_QUEUE_COUNT
};

struct stamp_batch {
    struct ink_canvas *canvas;
    struct compute_field *staging;
    size_t counts[BATCH_QUEUE_COUNT];
    struct compute_stamp stamps[BATCH_QUEUE_COUNT][BATCH_STAMPS];
    int32_t mark_strokes[BATCH_STAMPS]; // the stroke that made each mark
    int64_t marked_pixels;
};

// Widens a stamp to do the work of the next as well, if that is just like it and lies on its right.
bool batch_join(struct compute_stamp *stamp, const struct compute_stamp *next);

// Copies a box of the canvas to a box of the staging field. `absent_stroke` is a stroke known not to have
// marked it, or 0.
void batch_save(struct stamp_batch *batch, int32_t absent_stroke, struct compute_box box,
                struct compute_box to);

// Adds a task, which cuts a large stamp into bands. Its box must not be empty.
void batch_mark(struct stamp_batch *batch, int32_t stroke, const struct compute_stamp *stamp);
// For the queues that work on the quarter grid.
void batch_add(struct stamp_batch *batch, enum batch_queue queue, const struct compute_stamp *stamp);

// Call before anything else reads or writes the canvas or the staging field.
void batch_flush(struct stamp_batch *batch);
