// A room's past: rewinding, removing one person's marks, and replays (protocol/history.md).
//
//   Writing    recorder (the picture track), retake (a whole branch, away from the room)
//   Reading    track and quilt (its picture), rebuild (the exact state), survey and tally (who
//              did what)
//   Threads    chore (work on a background thread), arrival (its result, on the way into an easel)
//   Features   job and revision (rewinding, uploads), removal, take_back, replay, player and screen,
//              timeline, authorship, thumbnails, export
#pragma once

#include "room/room.h"
#include "room/verb.h"

extern const struct verb HISTORY_VERBS[];

// Once the room's sheets are there, and before they go.
void history_open(struct room *room);
void history_close(struct room *room);
// Whether work is under way that closing the room would cancel.
bool history_is_busy(const struct room *room);
// Does whatever is due, and returns when something next will be.
int64_t history_run(struct room *room);
// Before the easel is destroyed, and before the member is freed.
void history_forget_easel(struct room *room, struct easel *easel);
void history_member_left(struct member *member);

// Adds a sheet that continues another's past from now on. It is held for a moment, until its state is loaded.
// The caller tells the room. NULL on error.
struct easel *history_copy_sheet(struct room *room, struct easel *source, const char *name,
                                 struct error *error);
