// The list of who is in a room, which is sent to everyone when it changes (protocol/class.md).
#pragma once

#include "room/room.h"

// After a change to the person's record: saves it and sends the list, both soon.
void roster_person_changed(struct room *room, struct person *person);
// Changes are gathered for a moment, so that a class joining at once makes few lists.
void roster_send_soon(struct room *room);
// Whether its page is hidden.
void roster_set_away(struct session *session, bool away);
// Watches everyone's link, and sends the list when it is due. Returns when to call again.
int64_t roster_run(struct room *room, int64_t now_us);
