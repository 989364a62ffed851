// Events on their way into a sheet: from pages, from the sample painting, and the room's own.
#pragma once

#include "room/request.h"
#include "room/room.h"

// Applies those of the request's events that the hand has not sent before, or refuses them one by one.
void paint_events(struct member *member, const struct request *request);
// Tells members how far their events have got. Returns when there will be more to tell.
int64_t paint_report(struct room *room, int64_t now_us);
// Applies and logs an event of the room's own, with no regard to rights.
bool paint_apply(struct room *room, struct easel *easel, struct hand *hand, struct event *event,
                 struct error *error);
// Ends the hand's stroke, if it has one under way.
void paint_lift(struct room *room, struct hand *hand);
// Moves a member's cursor. NaN hides it.
void paint_point(struct member *member, double x, double y);
