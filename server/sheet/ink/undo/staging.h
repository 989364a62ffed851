// The way between a sheet and its patches. A block is copied to a small field, the shelf, among the stamps of
// its tick, and packed once that has been read back. How late that happens changes no bit.
#pragma once

#include "sheet/ink/batch.h"
#include "sheet/ink/patch.h"

enum { SHELF_COLUMNS = 16, SHELF_SLOTS = 512 };

// Which pixels of a patch are put back. As in history.glsl.
enum shelf_rule {
    RESTORE_OWN,     // those that the stroke was the last to touch
    RESTORE_NEARBY,  // wet ones that nobody has touched since. It stops the current too
    RESTORE_AGAIN,   // those that the stroke had, and no later one has touched
    RESTORE_BENEATH, // all, under whatever is there now
};

struct shelf_load {
    int count;
    struct {
        struct ink_patches *to; // NULL if nobody wants it any more
        struct patch_label label;
    } slots[SHELF_SLOTS];
};

struct ink_shelf {
    struct ink_batch *batch;
    int columns, rows; // blocks of the sheet
    uint16_t fixes;    // of the sheet so far. This is state
    struct compute_readback *readback;
    struct shelf_load filling, sent;
};

void shelf_init(struct ink_shelf *shelf, struct ink_batch *batch);
void shelf_destroy(struct ink_shelf *shelf);

struct compute_box shelf_block_box(const struct ink_shelf *shelf, uint32_t block);

// Adds a block to the patches, as it is after all the stamps so far. They must stay where they are until it
// has arrived. `stranger` is as for batch_save.
void shelf_save(struct ink_shelf *shelf, struct ink_patches *patches, uint32_t block, int32_t stranger,
                uint32_t tick);
// Call after each tick's stamps. It waits for a GPU only if that is a whole tick behind.
void shelf_send(struct ink_shelf *shelf);
// Waits for all that the patches await.
void shelf_await(struct ink_shelf *shelf, const struct ink_patches *patches);
// Empties the patches, and forgets what they await.
void shelf_discard(struct ink_shelf *shelf, struct ink_patches *patches);

// Puts patches back, newest first, as they would be by this tick. Waits for the GPU.
void shelf_restore(struct ink_shelf *shelf, const struct ink_patches *patches, enum shelf_rule rule,
                   int32_t stroke, uint32_t tick);
