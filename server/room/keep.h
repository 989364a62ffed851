// Saving a room as it runs. Nothing here waits for the disk.
#pragma once

#include "room/room.h"

// Something has changed: flush within half a second.
void keep_soon(struct room *room);
void keep_change(struct room *room, struct change change);
// Submits all unsaved events, people and hands as one transaction, so that a crash leaves them in step.
void keep_flush(struct room *room);

// A copy of the sheet's state between two steps, after a flush of every event that led to it.
struct snapshot *keep_snapshot(struct room *room, struct easel *easel);
// Stores such a copy, unless the last one is as good.
void keep_checkpoint(struct room *room, struct easel *easel);
// Does so if it is time. Returns when it next may be.
int64_t keep_checkpoint_when_due(struct room *room, struct easel *easel, int64_t now_us);
