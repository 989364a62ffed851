// The part of an ink sheet's snapshot that is not the canvas: settings, open strokes and undo
// entries. They are saved as named fields (sheet/record.h), so a new member of one needs only a row in
// records.c.
#pragma once

#include "sheet/ink/ink.h"

// Adds the planes. The saved blocks are left pending, until records_copy_blocks has copied them all.
void records_save(struct ink *ink, struct snapshot *snapshot);
// Takes what it copies off the budget, in bytes. True once nothing is pending.
bool records_copy_blocks(struct ink *ink, size_t *budget);

// Loads all but the undo entries.
bool records_load(struct ink *ink, const struct snapshot *snapshot, struct error *error);
// Then loads the next undo entries, about `budget` bytes of them, and sets `done` after the last.
bool records_load_entries(struct ink *ink, const struct snapshot *snapshot, size_t budget, bool *done,
                          struct error *error);
