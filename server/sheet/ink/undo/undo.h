// Taking strokes and clears back. Before a stroke touches a block of the sheet, the block is saved as a patch
// of that stroke's deed. A pixel is put back only if no other stroke has touched it since.
#pragma once

#include "sheet/ink/deeds.h"

struct ink_history {
    struct ink_shelf shelf;
    struct ink_deeds deeds;
    // State:
    int32_t *visitors; // for each block, the last stroke to come to it, or 0 if it has been changed otherwise
    uint32_t painted;  // whether there may be anything to clear
    // Derived:
    uint32_t open_patches; // of all the strokes under way
};

// `history` must be zeroed.
void history_init(struct ink_history *history, struct ink_batch *batch);
void history_destroy(struct ink_history *history);

// The painter must have no other stroke under way.
void history_begin(struct ink_history *history, struct ink_author author, uint32_t tick);
// The stroke under way, or NULL.
struct ink_deed *history_open_deed(const struct ink_history *history, uint32_t who);
// Saves a block in DEED_UNDER or DEED_AROUND, if that is needed.
void history_save(struct ink_history *history, struct ink_deed *deed, enum deed_layer layer, uint32_t block,
                  uint32_t tick);
// Ends a stroke that stays. Its painter can no longer redo what they have undone.
void history_commit(struct ink_history *history, uint32_t who, uint32_t tick);
// Withdraws a stroke for good. With `nearby`, also what it has done to wet paint round it.
void history_cancel(struct ink_history *history, uint32_t who, bool nearby, uint32_t tick);

// These do nothing if the pool holds no such stroke. With none left, an undo takes back the painter's own
// clear.
void history_undo(struct ink_history *history, uint32_t who, uint32_t tick);
void history_redo(struct ink_history *history, uint32_t who, uint32_t tick);
// Forgets all but the strokes under way, so that nothing else can be taken back.
void history_seal(struct ink_history *history);

// Call this just before the medium is cleared.
void history_note_clear(struct ink_history *history, uint32_t who, uint32_t tick);
bool history_can_unclear(const struct ink_history *history);
void history_unclear(struct ink_history *history, uint32_t tick);

static inline uint32_t history_block_count(const struct ink_history *history)
{
    return (uint32_t)(history->shelf.columns * history->shelf.rows);
}

// Rebuilds what is derived, after the deeds have been loaded.
void history_resume(struct ink_history *history);
