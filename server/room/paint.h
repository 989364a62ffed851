// Events on their way into a sheet: from pages, from the sample painting, and the room's own.
#pragma once

#include "room/request.h"
#include "room/room.h"

// The number of a request's last event, or 0 if it is not an `events` message.
uint32_t paint_last_event(const struct request *request);
// What the member may do, just now, on the sheet of an `events` message.
struct permit paint_permit(const struct member *member, const struct request *request);
// Whether the request has events that were allowed, for a sheet that a job has since taken hold of.
bool paint_must_wait(const struct room *room, const struct request *request);
// Applies or refuses the first of the request's events that the hand has not got past, if there is one. The
// member may be a stand-in, with no connection or easel, for one that has left.
void paint_next_event(struct member *member, const struct request *request);
// Tells members how far their events have got. Returns when there will be more to tell.
int64_t paint_report(struct room *room, int64_t now_us);
// Applies and logs an event of the room's own, with no regard to rights.
bool paint_apply(struct room *room, struct easel *easel, struct hand *hand, struct event *event,
                 struct error *error);
// Ends the hand's stroke, if it has one under way.
void paint_lift(struct room *room, struct hand *hand);
// Moves a member's cursor. NaN hides it.
void paint_point(struct member *member, double x, double y);
