// The history feature of a room: its messages and routes (protocol/history.md). The files beside this one
// connect server/history to sessions and live sheets: jobs, replays, the timeline and its thumbnails,
// authorship and timelapses.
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
