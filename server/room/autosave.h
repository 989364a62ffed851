// Saving a room as it runs. Nothing here waits for the disk.
#pragma once

#include "room/room.h"

// Something has changed: flush within half a second.
void autosave_schedule(struct room *room);
void autosave_change(struct room *room, struct change change);
// Submits all unsaved events, people and hands as one transaction, so that a crash leaves them in step.
void autosave_flush(struct room *room);
// Tells the hosts when saving fails or the room fills up, and when that is over.
void autosave_report(struct room *room);

// The id of the sheet's present branch, which it is given here if it has none.
uint32_t autosave_branch(struct room *room, struct live_sheet *live);
// Brings the sheet to between two steps, and flushes every event that led there. Returns its tick.
uint32_t autosave_catch_up(struct room *room, struct live_sheet *live);

// ---- Keyframes: the newest keyframe, from which a room opens

// Stores one now, unless the last is as good, and brings the track up to date. This holds up the tick.
void autosave_keyframe(struct room *room, struct live_sheet *live);
// Starts one if it is time, or copies some more of it. Returns when to call again.
int64_t autosave_keyframe_when_due(struct room *room, struct live_sheet *live, int64_t now_us);
// Completes the one that is under way, if any is.
void autosave_finish_keyframe(struct room *room, struct live_sheet *live);

// ---- The picture track

// The tiles to shade for it now, or NULL. It may bring the live sheet's frame_us forward.
struct frame *autosave_plan_track_frame(struct room *room, struct live_sheet *live, int64_t now_us);
// Takes that frame, with its pixels.
void autosave_track_frame(struct room *room, struct live_sheet *live, struct frame *frame);
