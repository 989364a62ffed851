// The switches with which a host runs a room (protocol/class.md).
#pragma once

#include "api/message_def.h"
#include "room/room.h"

extern const struct message_def RULE_MESSAGES[];

// After a change to the room's record: saves it at once, and tells everyone.
void rules_announce(struct room *room);
// To one session, or with NULL to all.
void rules_send(const struct room *room, const struct session *session);
