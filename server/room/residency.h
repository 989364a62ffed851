// Decides which of a room's sheets are in memory. A sheet that is at rest and that nothing uses is unloaded,
// once its keyframe has been seen in the room's file. It stays in the room's list, with a stub for its state.
// It is loaded again when someone watches it, or when a message, a request or an export waits for it.
#pragma once

#include "room/background_task.h"

// Whether a sheet need not be in memory while nothing uses it. Waves may never come to rest, and newcomers
// are sent to the class's sheet or given a copy of the pattern.
bool residency_may_unload(const struct room_record *room, const struct sheet_record *sheet);

// Fills in and starts a task that only waits until the sheet is loaded. In `finish`, the task has succeeded
// if the sheet is in memory, and otherwise its error says why not.
void residency_await(struct room *room, struct live_sheet *live, struct background_task *task,
                     void (*finish)(struct room *room, struct background_task *task));

// Call it at the end of each round. Returns when to call again.
int64_t residency_run(struct room *room);
