// How the class is arranged just now, and so on which sheet each person belongs (protocol/class.md). This
// only reads the room's rules; features/class/seating.h changes them and moves people.
#pragma once

#include "room/room.h"

enum layout { LAYOUT_TOGETHER, LAYOUT_GROUPS, LAYOUT_EACH }; // stored as these numbers

const char *layout_name(const struct room *room);
// Groups' or pupils' sheets up to this id are left from earlier times that the class had its present layout.
uint32_t layout_after(const struct room *room);
// The sheet on which the class gathers, or of which pupils get copies. Never NULL.
struct live_sheet *layout_class_sheet(const struct room *room);
bool layout_is_gathered_on(const struct room *room, const struct live_sheet *live);
// Whether it is the host's sheet of which each latecomer gets a copy.
bool layout_is_template(const struct room *room, const struct live_sheet *live);
// The person's newest own sheet with an id above `after`, or NULL.
struct live_sheet *layout_own_sheet(const struct room *room, const struct person *person, uint32_t after);
// Where the person belongs just now. Never a sheet that is being removed.
struct live_sheet *layout_home(const struct room *room, const struct person *person);
// The newest hand-out, of those that suit the layout if the class works apart. 0 if there is none.
uint32_t layout_current_handout(const struct room *room);
