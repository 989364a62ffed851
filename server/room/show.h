// Shades what viewers are looking at, and hands it to the streamer.
#pragma once

#include "room/room.h"

extern const struct box BOX_EMPTY;

// Sends a frame if there is anything to show, without waiting for the GPU or the streamer. Sets frame_us.
// In mid-tick it shades nothing. On the CPU, several easels may be shown at once.
void show_viewers(struct room *room, struct easel *easel);
// The picture track's turn, which must follow that one.
void show_track(struct room *room, struct easel *easel);
// Waits for the frame that is being shaded, if there is one, and sends it. If the back end has failed, it is
// dropped.
void show_finish(struct room *room, struct easel *easel);
// The tiles that a box of sheet pixels touches.
struct tile_span show_span(const struct easel *easel, struct box box);
