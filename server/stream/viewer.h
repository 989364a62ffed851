// A viewer: one page that watches a feed. It decides when the page gets an update, and has its encoders fill
// it. There is no queue of frames: whenever rate control allows, the page gets the newest pixels.
#pragma once

#include "stream/encoder.h"
#include "stream/overview.h"

struct viewer {
    uint64_t connection;
    struct feed *feed; // NULL if it watches nothing
    struct view view;
    struct encoder_instance lossy, lossless;
    uint32_t *exact_versions;          // for each tile, the version that the page has exactly, or 0
    struct video_budget *video_budget; // borrowed, or NULL
    struct overview overview;
    struct rate_control rate;
    int page_cap_kbit, room_cap_kbit; // 0 is none
    uint32_t shown, shown_sent;       // the last of its own events that the feed shows, and that it was sent
    struct tile_span stroke;          // where its events between those two fell
    bool exact_sent;                  // its last update said that the view was exact
    bool thumbnail_is_next;
    // A regular update scans the whole view for what to send.
    int64_t last_scan_us;
    int64_t next_scan_us; // no scan would find anything before this
};

void viewer_init(struct viewer *viewer, uint64_t connection, struct video_budget *video_budget,
                 int64_t now_us);
// Starts over on that feed, with all of it in view. NULL frees what the viewer holds.
void viewer_watch(struct viewer *viewer, struct feed *feed);
void viewer_set_view(struct viewer *viewer, struct view view);
// Sets the room's cap. The lower of it and the page's own applies.
void viewer_set_rate_cap(struct viewer *viewer, int kbit_per_s);
// Call it when the feed has taken a frame. False if that cannot have changed when the viewer is due.
bool viewer_take_frame(struct viewer *viewer);
// Call it when that frame shows the viewer's own events.
void viewer_take_stroke(struct viewer *viewer, const struct frame_stroke *stroke);

// When to call viewer_write_update. It is quick. Any call on the viewer, its rate or its feeds may change it.
int64_t viewer_due_us(const struct viewer *viewer);
// Writes an update into the empty buffer, and returns true, if one should go now.
bool viewer_write_update(struct viewer *viewer, int64_t now_us, struct buffer *update);
