// A room's past: rewinding, removing one person's marks, and replays (protocol/history.md).
//
//   Writing    track writer (the picture track), branch writer (a whole branch, away from the room)
//   Reading    track and tile picture (its picture), rebuild (the exact state), log scan and tally (who
//              did what)
//   Threads    background task (work on a background thread), state load (its result, on the way into a live
//   sheet) Features   job and revision (rewinding, uploads), removal, take_back, replay, player and screen,
//              timeline, authorship, thumbnails, export
#pragma once

#include "api/message_def.h"
#include "room/room.h"

extern const struct message_def HISTORY_MESSAGES[];

// Once the room's sheets are there, and before they go.
void history_open(struct room *room);
void history_close(struct room *room);
// Whether work is under way that closing the room would cancel.
bool history_is_busy(const struct room *room);
// Does whatever is due, and returns when something next will be.
int64_t history_run(struct room *room);
// Before the live sheet is destroyed, and before the session is freed.
void history_forget_sheet(struct room *room, struct live_sheet *live);
void history_session_left(struct session *session);
