// When one viewer gets an update, and what goes into it. There is no queue of frames: whenever the pace
// allows, it gets the newest of what it most lacks.
#pragma once

#include "stream/ledger.h"
#include "stream/overview.h"
#include "stream/rate_control.h"
#include "stream/reel.h"

struct view {
    struct tile_span span;
    double scale;   // device pixels to a picture pixel
    int kbit_per_s; // 0: no cap of its own
    bool full_rate; // a screen that everyone looks at: worth every frame of the waves
    struct {
        double left, top, right, bottom;
    } sight; // in pixels of an ink sheet. If it is empty, all of the span counts
};

struct viewer {
    uint64_t connection;
    struct feed *feed; // NULL if it watches nothing
    struct view view;
    struct ledger ledger;
    struct reel reel;
    struct overview overview;
    struct rate_control rate;
    int asked_kbit, rate_cap_kbit; // its own cap and the room's; 0 is none
    uint32_t shown, shown_sent;
    struct tile_span stroke; // where its events between those two fell
    bool exact_sent, thumbnails_turn;
    int64_t surveyed_us; // when all of its view was last looked at
    int64_t log_scan_us; // when that may next find something
};

void viewer_init(struct viewer *viewer, uint64_t connection, int64_t now_us);
// Starts over on that feed, with all of it in view. NULL frees what the viewer holds.
void viewer_watch(struct viewer *viewer, struct feed *feed);
void viewer_set_view(struct viewer *viewer, struct view view);
void viewer_set_rate_cap(struct viewer *viewer, int kbit_per_s);
// The feed has just taken a frame. False if that cannot have changed when the viewer is due.
bool viewer_take_frame(struct viewer *viewer);
// That frame had this mark.
void viewer_take_stroke(struct viewer *viewer, const struct frame_stroke *mark);

// When to call viewer_write_update. It is quick, and any call here or on the pace or the feeds may change it.
int64_t viewer_due_us(const struct viewer *viewer);
// Writes an update into the empty `message` if one should go now.
bool viewer_write_update(struct viewer *viewer, struct jpeg_writer *writer, int64_t now_us,
                         struct buffer *message);
