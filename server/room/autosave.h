// Saves a room as it runs: its events and records, its keyframes and its picture track. It owns each live
// sheet's `autosave`. Nothing here waits for the disk.
#pragma once

#include "room/room.h"

// ---- For live_sheet.c

void autosave_init(struct live_sheet *live);
// The sheet has been loaded from that branch of the room file.
void autosave_resume(struct live_sheet *live, uint32_t branch, uint32_t keyframe_tick);
// The sheet's state has been replaced. Nothing may be waiting to be saved.
void autosave_reset(struct live_sheet *live, struct server *server);
void autosave_free(struct live_sheet *live, struct server *server);

// ---- Events and records

// Adds an applied event to the next flush.
void autosave_log_event(struct live_sheet *live, const struct event *event);
// Something has changed: flush within half a second.
void autosave_schedule(struct room *room);
void autosave_change(struct room *room, struct change change);
// Submits all unsaved events, people and hands as one transaction, so that a crash leaves them in step.
void autosave_flush(struct room *room);
// Tells the hosts when saving fails or the room fills up, and when that is over.
void autosave_report(struct room *room);

// The id of the sheet's present branch, which it is given here if it has none.
uint32_t autosave_branch(struct room *room, struct live_sheet *live);
// Saves the branch as the sheet's present one, at once. It is given an id if that is 0.
void autosave_switch_branch(struct room *room, struct live_sheet *live, struct branch_record branch);
// Brings the sheet to between two steps, and flushes every event that led there. Returns its tick.
uint32_t autosave_catch_up(struct room *room, struct live_sheet *live);

// ---- Keyframes. A room opens from each sheet's newest.

// Counts the time of a step, which would have to be repeated after a crash.
void autosave_count_work(struct live_sheet *live, int64_t work_us);
// Stores one now, unless the last is as good, and brings the track up to date. This holds up the tick.
void autosave_keyframe(struct room *room, struct live_sheet *live);
// Starts one if it is time, or copies some more of it. Returns when to call again.
int64_t autosave_keyframe_when_due(struct room *room, struct live_sheet *live, int64_t now_us);
// Makes one due now, if the sheet has changed since the last. False if none is due or under way.
bool autosave_hasten_keyframe(struct live_sheet *live);
// The last one has not reached the file, so another is taken.
void autosave_repeat_keyframe(struct live_sheet *live);
// Completes the one that is under way, if any is.
void autosave_finish_keyframe(struct room *room, struct live_sheet *live);

// ---- The picture track

// These tiles have changed.
void autosave_note_damage(struct live_sheet *live, const uint8_t *tiles);
// The track already shows the sheet as it is.
void autosave_forget_damage(struct live_sheet *live);
// The tiles to shade for it now, or NULL.
struct frame *autosave_plan_track_frame(struct room *room, struct live_sheet *live, int64_t now_us);
// Takes that frame, with its pixels.
void autosave_track_frame(struct room *room, struct live_sheet *live, struct frame *frame);
