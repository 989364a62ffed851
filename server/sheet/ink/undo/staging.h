// Moves blocks between the canvas and block lists without waiting for the GPU. A block is copied to a small
// staging field among the stamps of its tick, and packed once that has been read back. The timing of that
// never affects the state.
#pragma once

#include "sheet/ink/stamp_batch.h"
#include "sheet/ink/undo/saved_block.h"

enum { STAGING_COLUMNS = 16, STAGING_SLOTS = 512 };

// Which pixels of a block are restored. As in undo.glsl.
enum restore_rule {
    RESTORE_OWN,     // those that the stroke was the last to touch
    RESTORE_NEARBY,  // wet ones that nobody has touched since. It stops the current too
    RESTORE_AGAIN,   // those that the stroke had, and no later one has touched
    RESTORE_BENEATH, // all, under whatever is there now
};

struct staging_transfer {
    int count;
    struct {
        struct block_list *to; // NULL if the list has since been emptied
        struct block_header header;
    } slots[STAGING_SLOTS];
};

// A transfer that is being read back, or a spare one.
struct staging_readback {
    struct staging_readback *next;
    struct compute_readback *readback;
    struct staging_transfer transfer;
};

struct undo_staging {
    struct stamp_batch *batch;
    int columns, rows; // blocks of the sheet
    uint16_t fixes;    // of the sheet so far. This is state
    struct staging_transfer filling;
    struct staging_readback *sent, *spare; // lists; the oldest sent comes first. The CPU needs one in all
    int sent_count, spare_count;
};

void staging_init(struct undo_staging *staging, struct stamp_batch *batch);
void staging_destroy(struct undo_staging *staging);

struct compute_box staging_block_box(const struct undo_staging *staging, uint32_t block);

static inline struct ink_tasks *staging_tasks(const struct undo_staging *staging)
{
    return &staging->batch->canvas->tasks;
}

// Whether a task may save up to STAGING_SLOTS more blocks now, within its slice and without waiting.
bool staging_may_save(struct undo_staging *staging);
// Adds a block to the list, as it is after all the stamps so far. The list must not move until the block has
// arrived. `absent_stroke` is as for batch_save.
void staging_save(struct undo_staging *staging, struct block_list *list, uint32_t block,
                  int32_t absent_stroke, uint32_t tick);
// Call after each tick's stamps. It waits for a GPU only if that is dozens of transfers behind.
void staging_send(struct undo_staging *staging);
// Packs the blocks that have arrived. It never waits.
void staging_poll(struct undo_staging *staging);
// Waits until all of the list's blocks have arrived.
void staging_await(struct undo_staging *staging, const struct block_list *list);
// For a task: whether all of the list's blocks have arrived. It waits only if the task may.
bool staging_has_arrived(struct undo_staging *staging, const struct block_list *list);
// Empties the list, and drops its blocks that are still being read back.
void staging_discard(struct undo_staging *staging, struct block_list *list);

// Adds a task that restores the blocks, newest first, as they would be by this tick.
void staging_restore(struct undo_staging *staging, const struct block_list *list, enum restore_rule rule,
                     int32_t stroke, uint32_t tick);
