// A room's projectors: the list of them, and how their access is ended (protocol/class.md).
#pragma once

#include "room/room.h"

// One that no other projector of the room has.
void projectors_new_name(const struct room *room, char name[NAME_SIZE]);
// A new reference to an entry for each, connected or not.
json_t *projectors_list(const struct room *room);
// Also withdraws the projector key, with which it could come straight back. The others stay.
void projectors_remove(struct room *room, struct person *projector);
// Removes all but those whose ids are in the JSON list, which may be NULL.
void projectors_keep_only(struct room *room, const json_t *kept);
