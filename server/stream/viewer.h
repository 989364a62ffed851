// What one viewer lacks of a feed, and the update that best mends it. There is no queue of frames: whenever
// the pace allows, the most wrong tiles go, with their newest pixels.
#pragma once

#include "stream/feed.h"
#include "stream/pace.h"

struct view {
    struct tile_span span;
    double scale;   // device pixels to a picture pixel
    int kbit_per_s; // 0: no cap of its own
};

struct viewer {
    uint64_t connection;
    struct feed *feed; // NULL if it watches nothing
    struct held_tile *held;
    struct view view;
    struct pace pace;
    uint32_t shown, shown_sent;
    bool exact_sent;
    int64_t sent_us;
    int64_t due_us; // when to call viewer_serve next
};

void viewer_init(struct viewer *viewer, uint64_t connection, int64_t now_us);
// Starts over on that feed, with all of it in view. NULL frees what the viewer holds.
void viewer_watch(struct viewer *viewer, struct feed *feed);
void viewer_set_view(struct viewer *viewer, struct view view);
// The feed has just taken a frame with this mark.
void viewer_take_mark(struct viewer *viewer, const struct frame_mark *mark);
// Writes an update into the empty `message` if one should go now. Sets due_us either way.
bool viewer_serve(struct viewer *viewer, struct jpeg_writer *writer, int64_t now_us, struct buffer *message);
