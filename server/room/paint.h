// Events on their way into a sheet: from pages, from the sample painting, and the room's own.
#pragma once

#include "room/request.h"
#include "room/room.h"

// Applies those of the request's events that the hand has not sent before. If any is malformed, applies
// none and returns false.
bool paint_events(struct member *member, const struct request *request, struct error *error);
// Ends the hand's stroke, if it has one under way.
void paint_lift(struct room *room, struct hand *hand);
// Moves a member's cursor. NaN hides it.
void paint_point(struct member *member, double x, double y);

bool paint_offers_demo(const struct easel *easel);
void paint_start_demo(struct room *room, struct easel *easel);
// Before each step: applies the sample painting's events of this tick.
void paint_play_demo(struct room *room, struct easel *easel);
void paint_stop_demo(struct room *room, struct easel *easel);
