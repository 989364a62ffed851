// Shades what viewers are looking at, and hands it to the streamer.
#pragma once

#include "room/room.h"

extern const struct box BOX_EMPTY;

// Sends a frame if there is anything to show, without waiting for the GPU or the streamer. Sets frame_us.
void show_easel(struct room *room, struct easel *easel);
// Waits for the frame that is being shaded, if there is one, and sends it.
void show_finish(struct room *room, struct easel *easel);
// The tiles that a box of sheet pixels touches.
struct tile_span show_span(const struct easel *easel, struct box box);
