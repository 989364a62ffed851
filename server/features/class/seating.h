// Who belongs on which sheet: the class together, in groups or on a sheet each, and what the projector shows
// (protocol/class.md).
//
// Each time that a host arranges the class is a new round. A pupil is moved once a round, as soon as they are
// there, so latecomers and those who were offline need no path of their own.
#pragma once

#include "api/message_def.h"
#include "room/room.h"

extern const struct message_def SEATING_MESSAGES[];

// The sheet for a page that has just connected. `wish` is the one that it had open, or NULL.
struct live_sheet *seating_on_arrival(struct room *room, struct person *person, struct live_sheet *previous);
// Where the person belongs just now. Never a sheet that is being removed.
struct live_sheet *layout_home(const struct room *room, const struct person *person);
// Moves the pupils and projectors that are not where they should be. Returns when to call again.
int64_t seating_run(struct room *room);
// Brings the whole class to that sheet, latecomers too.
void seating_gather(struct room *room, const struct live_sheet *live);
// Has a pupil shown to their seat again, as if they had just come.
void seating_unseat(const struct room *room, struct person *person);

const char *layout_name(const struct room *room);
// Groups' or pupils' sheets up to this id are left from earlier times that the class had its present layout.
uint32_t layout_after(const struct room *room);
bool layout_is_gathered_on(const struct room *room, const struct live_sheet *live);
// Whether it is the host's sheet of which each latecomer gets a copy.
bool layout_is_template(const struct room *room, const struct live_sheet *live);
// Whether the class has a sheet each, and this painter has none.
bool seating_owes_sheet(const struct room *room, const struct person *person);
// The person's newest own sheet with an id above `after`, or NULL.
struct live_sheet *layout_own_sheet(const struct room *room, const struct person *person, uint32_t after);
// Before a person's name changes: their own sheets that bear it change too.
void seating_rename_sheets(struct room *room, const struct person *person, const char *name);
// Gives `to` the sheet that `from` has painted on.
void seating_pass_on_sheet(struct room *room, const struct person *from, const struct person *to);
// Before a sheet is removed: its pupils are to get a new one, or another group.
void seating_vacate(struct room *room, const struct live_sheet *live);
// Removes the person's newest own sheet if nothing has happened to it.
void seating_drop_unused_sheet(struct room *room, const struct person *person);
