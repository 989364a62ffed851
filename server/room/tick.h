// Steps each sheet of a room whose tick is due, and renders the result.
#pragma once

#include "room/room.h"

void tick_room(struct room *room);
