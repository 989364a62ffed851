// Finishes the work that a long event, or creating a sheet, has left: see sheet/kind.h. The room's messages
// and ticks wait until that is done, and other rooms have a turn between its slices.
#pragma once

#include "room/room.h"

// Sets `room->has_sheet_work` and returns true if the sheet has work left.
bool sheet_work_check(struct room *room, const struct live_sheet *live);

// Does one slice, and clears `room->has_sheet_work` after the last. Returns when to run the room again.
int64_t sheet_work_run(struct room *room);
