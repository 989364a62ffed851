// Shades what viewers are looking at, and hands it to the streamer. It owns each live sheet's `render`.
#pragma once

#include "room/room.h"

extern const struct box BOX_EMPTY;

// For live_sheet.c. After init or reset every tile is stale.
void render_init(struct live_sheet *live);
void render_reset(struct live_sheet *live);
void render_free(struct live_sheet *live);

// There may be something new to show: now, or at that time.
void render_request(struct live_sheet *live);
void render_request_by(struct live_sheet *live, int64_t due_us);
// While its thumbnail is watched, a sheet is shaded now and then even if nobody has it open.
void render_set_in_overview(struct live_sheet *live, bool in_overview);
// Notes the tiles whose look has changed, for viewers and for the track. Returns how many.
int render_take_damage(struct live_sheet *live);
// For a sheet that has nothing to show until it next changes.
void render_forget_damage(struct live_sheet *live);

// Sends a frame if there is anything to show, without waiting for the GPU or the streamer. Sets
// `render.due_us`. In mid-tick it shades nothing. On the CPU, several live sheets may be rendered at once.
void render_viewers(struct room *room, struct live_sheet *live);
// Shades what the picture track needs. Call it after render_viewers.
void render_track(struct room *room, struct live_sheet *live);
// Waits for the frame that is being shaded, if there is one, and sends it. If the back end has failed, it is
// dropped.
void render_finish(struct room *room, struct live_sheet *live);
// The tiles that a box of sheet pixels touches.
struct tile_span render_span(const struct live_sheet *live, struct box box);
