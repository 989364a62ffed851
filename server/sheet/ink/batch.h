// The stamps of one tick, gathered so that many strokes cost three dispatches. The result is always that of
// running each stamp as it is added, so when a batch is flushed changes no bit.
#pragma once

#include "sheet/ink/medium.h"

enum { BATCH_STAMPS = 256 };

// In the order in which they run.
enum batch_queue {
    BATCH_SAVES,  // pixels from the sheet into the history's pool
    BATCH_MARKS,  // tools on the sheet
    BATCH_PUSHES, // brushes on the current
    BATCH_QUEUE_COUNT
};

struct ink_batch {
    struct ink_medium *medium;
    struct compute_field **pool; // INK_PIXEL_FIELDS of them
    size_t counts[BATCH_QUEUE_COUNT];
    struct compute_stamp stamps[BATCH_QUEUE_COUNT][BATCH_STAMPS];
    int32_t markers[BATCH_STAMPS]; // the stroke behind each mark
};

// Saves a box of the sheet that `stroke` has not yet marked, to the pool at (x, y).
void batch_save(struct ink_batch *batch, int32_t stroke, struct compute_box box, int x, int y);

void batch_mark(struct ink_batch *batch, int32_t stroke, const struct compute_stamp *stamp);
void batch_push(struct ink_batch *batch, const struct compute_stamp *stamp);

// Call before anything else reads or writes the medium or the pool.
void batch_flush(struct ink_batch *batch);
