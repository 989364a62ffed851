// The sample painting that a fresh sheet offers: a log built into the binary, played by a hand of the room's
// own.
#pragma once

#include "room/room.h"

bool demo_is_offered(const struct live_sheet *live);
// It must be on offer.
void demo_start(struct room *room, struct live_sheet *live);
// Before each step: applies this tick's events, if it is playing.
void demo_play(struct room *room, struct live_sheet *live);
// Does nothing unless it is playing.
void demo_stop(struct room *room, struct live_sheet *live);
// For a sheet that is going away. Accepts NULL.
void demo_destroy(struct demo *demo);
