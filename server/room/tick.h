// Steps each sheet of a room whose tick is due, and renders the result.
#pragma once

#include "room/room.h"

// A long step is interrupted, so that other rooms can run. This then returns false, and sets
// `room->stepping`. Until another call returns true, nothing may be done to the room but closing it.
bool tick_room(struct room *room);
