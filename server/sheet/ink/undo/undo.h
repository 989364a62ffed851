// Undo and redo of strokes and clears. Before a stroke changes a block of the sheet, the block is saved in
// the stroke's entry. A pixel is restored only if no other stroke has changed it since.
// Whatever saves or restores many blocks adds tasks, so what must come after it has to be a task too.
#pragma once

#include "sheet/ink/undo/entries.h"

struct ink_undo {
    struct undo_staging staging;
    struct undo_entries entries;
    // State:
    int32_t
        *last_strokes; // for each block, the last stroke to touch it, or 0 if it has been changed otherwise
    uint32_t painted;  // whether there may be anything to clear
    // Derived:
    uint32_t open_blocks; // of all the open strokes
};

// `undo` must be zeroed.
void undo_init(struct ink_undo *undo, struct stamp_batch *batch);
void undo_destroy(struct ink_undo *undo);

// Adds a task that opens an entry. The painter must have no other open stroke.
void undo_begin_stroke(struct ink_undo *undo, struct stroke_id id, uint32_t tick);
// The open stroke, or NULL.
struct undo_entry *undo_open_entry(const struct ink_undo *undo, uint32_t who);
// Saves a block in LIST_UNDER or LIST_AROUND, if that is needed.
void undo_save_block(struct ink_undo *undo, struct undo_entry *entry, enum entry_list list, uint32_t block,
                     uint32_t tick);
// Ends a stroke that stays. Its painter can no longer redo what they have undone.
void undo_commit_stroke(struct ink_undo *undo, uint32_t who, uint32_t tick);
// Removes a stroke so that it cannot be redone. With `nearby`, also what it has done to wet paint round it.
void undo_cancel_stroke(struct ink_undo *undo, uint32_t who, bool nearby, uint32_t tick);

// Undo and redo. They do nothing if the painter has no such entry. With no stroke left, an undo takes back
// the painter's own clear.
void undo_step_back(struct ink_undo *undo, uint32_t who, uint32_t tick);
void undo_step_forward(struct ink_undo *undo, uint32_t who, uint32_t tick);
// Forgets all but the open strokes, so that nothing else can be undone.
void undo_seal(struct ink_undo *undo);

// Call this just before the canvas is cleared.
void undo_before_clear(struct ink_undo *undo, uint32_t who, uint32_t tick);
bool undo_can_unclear(const struct ink_undo *undo);
void undo_unclear(struct ink_undo *undo, uint32_t tick);

static inline uint32_t undo_block_count(const struct ink_undo *undo)
{
    return (uint32_t)(undo->staging.columns * undo->staging.rows);
}

// Rebuilds what is derived, after the undo entries have been loaded.
void undo_after_load(struct ink_undo *undo);
