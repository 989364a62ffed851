// A state that was made elsewhere, on its way into a live sheet. Loading takes a while, so it goes a part at
// a time, one live sheet after another, and painting on that live sheet waits.
#pragma once

#include "room/room.h"

// A sheet's state, which several live sheets may be waiting for.
struct moment {
    int holders;
    uint32_t branch; // that it was copied from, or 0
    struct snapshot snapshot;
    struct buffer open_hands; // the `who`, as uint32_t, of each stroke that is under way in it
    bool has_strangers;       // another room's hands painted it, and their `who` may be anyone's here
};

struct moment *moment_create(void);
// Accepts NULL.
void moment_release(struct moment *moment);

// Puts the live sheet on that branch, whose id, sheet and left_at are filled in if they are 0, and starts to
// load the moment, which it holds. Its strokes are then ended, and strangers' put out of undo's reach. Nobody
// may be painting on the live sheet.
void state_load_start(struct room *room, struct live_sheet *live, struct branch_record branch,
                      struct moment *moment);
// The same, for a new sheet at the end of the list, with the spec's own seed. NULL on error.
struct live_sheet *state_load_add_sheet(struct room *room, const struct sheet_spec *spec, const char *name,
                                        struct branch_record branch, struct moment *moment,
                                        struct error *error);
// Loads a part. False if nothing was waiting.
bool state_loads_run(struct room *room);
// Whether a state is on its way into that live sheet, which may be NULL.
bool state_load_is_pending(const struct room *room, const struct live_sheet *live);
// The live sheet is about to go.
void state_loads_forget(struct room *room, const struct live_sheet *live);
