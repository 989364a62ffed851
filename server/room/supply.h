// What the streamer is to supply to each member beside its sheet: thumbnails, and a share of the bandwidth.
#pragma once

#include "room/room.h"

// Tells the streamer whatever has changed.
void supply_review(struct room *room);
