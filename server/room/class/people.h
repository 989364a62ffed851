// The people of a room: their names, their roles, and who is here (protocol/class.md).
#pragma once

#include "room/room.h"
#include "room/verb.h"

extern const struct verb PEOPLE_VERBS[];

// NULL if there is none.
struct person *people_find(const struct room *room, uint32_t id);
// The same for the request's key of that name, and tells the member if there is none.
struct person *people_named(const struct member *member, const struct request *request, const char *key);
bool people_is_pupil(const struct person *person);
// After a change to the person's record.
void people_changed(struct room *room, struct person *person);

// Changes are gathered for a moment, so that a class joining at once makes few lists.
void people_tell_soon(struct room *room);
// Watches everyone's link, and sends the list when it is due. Returns when to call again.
int64_t people_run(struct room *room, int64_t now_us);
