// One pass over an open room: ticks, frames, saving, and each feature's timed work, in their order.
#pragma once

#include "room/room.h"

// Does whatever is due, and returns when something next will be.
int64_t room_run(struct room *room);
