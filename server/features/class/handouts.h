// A hand-out is the sheets that pupils or groups were given together, latecomers' included. This records
// them, and lets a host remove a whole hand-out or all of one pupil's sheets (protocol/class.md).
#pragma once

#include "api/message_def.h"
#include "room/room.h"

extern const struct message_def HANDOUT_MESSAGES[];

// Puts a pupil's or a group's new sheet into the hand-out that is under way, or begins one with it.
void handouts_add_sheet(const struct room *room, struct live_sheet *live);
