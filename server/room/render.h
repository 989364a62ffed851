// Shades what viewers are looking at, and hands it to the streamer.
#pragma once

#include "room/room.h"

extern const struct box BOX_EMPTY;

// Sends a frame if there is anything to show, without waiting for the GPU or the streamer. Sets frame_us.
// In mid-tick it shades nothing. On the CPU, several live sheets may be shown at once.
void render_viewers(struct room *room, struct live_sheet *live);
// The picture track's turn, which must follow that one.
void render_track(struct room *room, struct live_sheet *live);
// Waits for the frame that is being shaded, if there is one, and sends it. If the back end has failed, it is
// dropped.
void render_finish(struct room *room, struct live_sheet *live);
// The tiles that a box of sheet pixels touches.
struct tile_span render_span(const struct live_sheet *live, struct box box);
