// Taking strokes back. Before a stroke first touches a block of the sheet, the block is copied to a pool of
// fixed size, oldest out first. A pixel is put back only if no other stroke has touched it since. The pool is
// state.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "sheet/ink/batch.h"

enum { HISTORY_BLOCK = 16 }; // pixels along a side

// The stroke that an operation concerns.
struct ink_author {
    uint32_t who;
    int32_t stroke; // its serial number, from 1
};

// One slot of the pool. Every member is one 32-bit word, so that the slots save as a plane.
struct history_slot {
    struct ink_author author;
    uint32_t holds; // enum in history.c
    uint32_t block; // of the sheet, rows first
    uint32_t tick;  // when it was saved
    uint32_t first; // whether it is the oldest of its stroke's slots
    uint32_t fixed; // whether the sheet has been fixed since
};

struct ink_history {
    struct ink_batch *batch;
    struct compute_field *pool[INK_PIXEL_FIELDS];
    struct compute_box pool_bounds;
    struct history_slot *slots;
    uint32_t capacity;
    uint32_t next; // the slot to fill next, and so the oldest

    // Derived: for each block, a chain through its slots, newest first. A link is a count of saves, so a
    // stale one shows.
    int columns, rows;
    uint64_t saves;
    uint64_t *newest, *older;
};

void history_init(struct ink_history *history, struct ink_batch *batch);
void history_destroy(struct ink_history *history);

// Saves a block unless this stroke has done so. `first` says whether the stroke has saved nothing yet.
void history_save(struct ink_history *history, struct ink_author author, int column, int row, bool first,
                  uint32_t tick);

// Ends a stroke that stays. Its painter can no longer redo what they have undone.
void history_commit(struct ink_history *history, uint32_t who);

// Withdraws a stroke for good. With `nearby`, also what it has done to wet paint round it.
void history_cancel(struct ink_history *history, struct ink_author author, bool nearby, uint32_t tick);

// These do nothing if the painter has no such stroke, or the pool no longer holds all of it.
void history_undo(struct ink_history *history, uint32_t who, uint32_t tick);
void history_redo(struct ink_history *history, uint32_t who, uint32_t tick);

void history_note_fix(struct ink_history *history);
void history_clear(struct ink_history *history);

// Rebuilds the chains after `slots` and `next` have been replaced. False if they make no sense.
bool history_resume(struct ink_history *history);
