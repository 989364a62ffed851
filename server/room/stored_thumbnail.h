// Makes the overview's thumbnail of an unloaded sheet from its track, so that the sheet need not be loaded.
#pragma once

#include "room/room.h"

// A room makes one at a time. False if another is being made.
bool stored_thumbnail_start(struct room *room, struct live_sheet *live);
