// Brings an unloaded sheet back into memory. A background task reads its keyframe, which is then loaded a
// part at a time. If that fails, the sheet is rebuilt from its log, as it would be in a room that is opening.
#pragma once

#include "room/room.h"

// Sets the live sheet's `residency.reload`, which is cleared once the sheet is loaded or the attempt has
// failed.
void sheet_reload_start(struct room *room, struct live_sheet *live);
// Does a few milliseconds of it. False, with nothing done, while the file is being read.
bool sheet_reload_continue(struct room *room, struct live_sheet *live);
// Call this before the live sheet is destroyed. It need not be reloading.
void sheet_reload_cancel(struct live_sheet *live);
