// The messages that wait in a room: a queue for each hand, served so that people get equal time. A hand's
// messages keep their order, over all its connections, and its events land even if it has left. Nothing is
// turned away here, since each connection's backlog is bounded (api/backlog.h).
#pragma once

#include "api/incoming.h"
#include "room/room.h"

// Takes a session's message. A host's `rules` are handled at once, unless they may depend on an earlier
// message.
void inbox_add(struct session *session, struct incoming *incoming);
// Handles messages until none can be, or until `until_us` has passed.
void inboxes_serve(struct room *room, int64_t until_us);
// Whether there is something to serve just now. Events wait while a job holds their sheet.
bool inboxes_are_ready(const struct room *room);
// Marks as wanted each sheet that the next message of some hand needs in memory.
void inboxes_want_sheets(struct room *room);
// Whether so much waits, as from connections that have come and gone, that no more should be let in.
bool inboxes_are_overloaded(const struct room *room);
// Drops all that waits.
void inboxes_clear(struct room *room);

// The number of the last event that the room has from the hand, whether or not it still waits.
uint32_t inbox_last_event(const struct room *room, const struct hand *hand);
// Ends the hand's stroke, after those of its events that have already arrived.
void inbox_end_stroke(struct room *room, struct hand *hand);
