// Events on their way into a sheet: from pages, from the sample painting, and the room's own.
#pragma once

#include "api/client_message.h"
#include "room/room.h"

// The number of a message's last event, or 0 if it is not an `events` message.
uint32_t input_last_event(const struct client_message *message);
// What the session may do, just now, on the sheet of an `events` message.
struct permissions input_permissions(const struct session *session, const struct client_message *message);
// Whether the message has events that were allowed, for a sheet that has since become unavailable to that
// person, or any events for a sheet with which a removal of marks is catching up.
bool input_must_wait(const struct room *room, const struct person *person,
                     const struct client_message *message);
// Applies or refuses the first of the message's events that the hand has not yet had applied, if there is
// one. For a page that has left, the session is a temporary one with no connection or live sheet.
void input_next_event(struct session *session, const struct client_message *message);
// Tells sessions how far their events have got. Returns when there will be more to tell.
int64_t input_report(struct room *room, int64_t now_us);
// Applies and logs an event of the room's own, with no regard to rights.
bool input_apply(struct room *room, struct live_sheet *live, struct hand *hand, struct event *event,
                 struct error *error);
// Ends the hand's stroke, if it has one under way.
void input_end_stroke(struct room *room, struct hand *hand);
void input_end_strokes_on(struct room *room, const struct live_sheet *live);
// Moves a session's cursor. NaN hides it.
void input_move_cursor(struct session *session, double x, double y);
