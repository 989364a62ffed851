// Each session's share of the room's bandwidth, and which thumbnails it gets besides its own sheet.
#pragma once

#include "room/room.h"

// Tells the streamer whatever has changed.
void bandwidth_update(struct room *room);
