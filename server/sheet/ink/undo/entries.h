// The strokes and clears that can be undone or redone, and which is evicted when their memory is full. All of
// it is state.
#pragma once

#include "sheet/ink/undo/staging.h"

enum {
    UNDO_DEPTH = 20,         // strokes that a painter can undo
    UNDO_MAX_ENTRIES = 4096, // of all painters together
};

// Names a stroke.
struct stroke_id {
    uint32_t who;
    int32_t serial; // from 1
};

enum entry_status {  // these numbers are stored
    ENTRY_OPEN,      // a stroke that has not ended
    ENTRY_DONE,      // one that is on the sheet
    ENTRY_UNDONE,    // one that can be redone
    ENTRY_ABANDONED, // one that cannot. Kept so that undoing a stroke over it does not bring it back
    ENTRY_CLEAR,     // the last clear
    ENTRY_STATUS_COUNT
};

enum entry_list {
    LIST_UNDER,  // what was there before
    LIST_AROUND, // an open brush stroke: the wet paint that it may have pushed
    LIST_REDO,   // an undone stroke: what a redo brings back
    LIST_COUNT
};

// Saved through its table in records.c.
struct undo_entry_info {
    struct stroke_id id;
    uint32_t status;
    uint32_t tick;    // when that last changed
    uint32_t partial; // whether some of what lay under it could not be saved
    uint32_t cleared; // whether the last clear removed it, so that the clear must be undone first
    struct compute_box bounds;
};

struct undo_entry {
    struct undo_entry_info info;
    struct block_list lists[LIST_COUNT];
    uint8_t *saved_in;    // derived, while it is open: for each block, a bit for each list that has it
    uint32_t saved_under; // how many have LIST_UNDER
};

struct undo_entries {
    struct undo_staging *staging;
    size_t budget; // bytes, for the strokes that have ended
    int count;
    struct undo_entry *all[UNDO_MAX_ENTRIES]; // in the order that they began
};

void undo_entries_init(struct undo_entries *entries, struct undo_staging *staging);

// There must be fewer than UNDO_MAX_ENTRIES.
struct undo_entry *undo_entries_add(struct undo_entries *entries, struct undo_entry_info info);
void undo_entries_remove(struct undo_entries *entries, struct undo_entry *entry);
// Removes those that pass a test.
void undo_entries_remove_if(struct undo_entries *entries, bool (*test)(const struct undo_entry_info *info));

// The painter's newest or oldest entry with that status, or NULL. Those that a clear removed do not count.
struct undo_entry *undo_entries_newest(const struct undo_entries *entries, uint32_t who,
                                       enum entry_status status);
struct undo_entry *undo_entries_oldest(const struct undo_entries *entries, uint32_t who,
                                       enum entry_status status);

// Removes the painter's oldest entries until at most `most` strokes can be undone.
void undo_entries_limit(struct undo_entries *entries, uint32_t who, int most);

// Removes strokes until the rest fit the budget and leave a place for one more: first those that were cleared
// away, then those of painters who have long been idle, then the oldest of whoever holds most.
void undo_entries_make_room(struct undo_entries *entries, uint32_t tick);

// Lets each list share its bytes with the same entry's list in another sheet, where the two are equal.
void undo_entries_share(struct undo_entries *entries, struct undo_entries *others);

// For a task: whether the blocks have arrived whose sizes undo_entries_make_room() would have to wait for.
bool undo_entries_can_make_room(struct undo_entries *entries);
