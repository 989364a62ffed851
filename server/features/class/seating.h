// Arranges the class (together, in groups or on a sheet each), and moves pupils and projectors to their
// sheets (protocol/class.md).
//
// Each time that a host arranges the class is a new round. A pupil is moved once a round, as soon as they are
// there, so latecomers and those who were offline need no path of their own.
#pragma once

#include "api/message_def.h"
#include "room/room.h"

extern const struct message_def SEATING_MESSAGES[];

// The sheet for a page that has just connected. `wish` is the one that it had open, or NULL.
struct live_sheet *seating_on_arrival(struct room *room, struct person *person, struct live_sheet *previous);
// Moves the pupils and projectors that are not where they should be. Returns when to call again.
int64_t seating_run(struct room *room);
// Brings the whole class to that sheet, latecomers too.
void seating_gather(struct room *room, const struct live_sheet *live);
// Has the pupil moved to their sheet again, as if they had just come.
void seating_unseat(const struct room *room, struct person *person);

// Whether the class has a sheet each, and this painter has none.
bool seating_owes_sheet(const struct room *room, const struct person *person);
// Before a person's name changes: their own sheets that bear it change too.
void seating_rename_sheets(struct room *room, const struct person *person, const char *name);
// Gives `to` the sheet that `from` has painted on.
void seating_pass_on_sheet(struct room *room, const struct person *from, const struct person *to);
// Before a sheet is removed: its pupils are to get a new one, or another group.
void seating_vacate(struct room *room, const struct live_sheet *live);
// Removes the person's newest own sheet if nothing has happened to it.
void seating_drop_unused_sheet(struct room *room, const struct person *person);
