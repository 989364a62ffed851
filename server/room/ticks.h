// Takes the steps that are due in a room, and shows them.
#pragma once

#include "room/room.h"

void ticks_run(struct room *room);
