// The switches with which a host runs a room (protocol/class.md).
#pragma once

#include "room/room.h"
#include "room/verb.h"

extern const struct verb RULE_VERBS[];

// After a change to the room's record: saves it at once, and tells everyone.
void rules_announce(struct room *room);
// To one member, or with NULL to all.
void rules_tell(const struct room *room, const struct member *member);
