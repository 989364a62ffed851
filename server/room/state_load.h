// Loads a snapshot into a live sheet, after a copy, a rewind or the like. Loading takes a while, so it is
// done a part at a time and one sheet after another. Nobody can paint on the sheet meanwhile.
#pragma once

#include "history/shared_snapshot.h"
#include "room/room.h"

// Puts the live sheet on that branch, whose id, sheet and left_at are filled in if they are 0, and starts to
// load the snapshot, which it retains. Once it is loaded, its open strokes are ended, and those of foreign
// hands can no longer be undone. A stroke that is under way on the live sheet goes on, so it
// must be under way in the snapshot too, and not be one of its `open_hands`.
void state_load_start(struct room *room, struct live_sheet *live, struct branch_record branch,
                      struct shared_snapshot *state);
// The same, for a new sheet at the end of the list, with the spec's own seed. NULL on error.
struct live_sheet *state_load_add_sheet(struct room *room, const struct sheet_spec *spec, const char *name,
                                        struct branch_record branch, struct shared_snapshot *state,
                                        struct error *error);
// Adds a copy of a sheet with all of its events so far, which shares its history. The caller tells the room.
// NULL on error.
struct live_sheet *state_load_copy_sheet(struct room *room, struct live_sheet *source, const char *name,
                                         struct error *error);

// Loads a part. False if nothing was waiting.
bool state_loads_run(struct room *room);
// Whether a snapshot is still to be loaded into that live sheet, which may be NULL.
bool state_load_is_pending(const struct room *room, const struct live_sheet *live);
// Has that hand's stroke ended once the snapshot is loaded. False if none is being loaded into the sheet.
bool state_load_end_stroke(struct room *room, const struct live_sheet *live, uint32_t who);
// Call this before the live sheet is destroyed.
void state_loads_forget(struct room *room, const struct live_sheet *live);
