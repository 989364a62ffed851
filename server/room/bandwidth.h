// What the streamer is to supply to each session beside its sheet: thumbnails, and a share of the bandwidth.
#pragma once

#include "room/room.h"

// Tells the streamer whatever has changed.
void bandwidth_update(struct room *room);
