// Takes the steps that are due in a room, and shows them.
#pragma once

#include "room/room.h"

void tick_room(struct room *room);
