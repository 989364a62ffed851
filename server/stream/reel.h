// How one viewer gets a wave sheet, which moves everywhere: as whole frames on an even beat, never a
// patchwork. Frames come in a few sizes, the rungs, and each is encoded once for all viewers.
#pragma once

#include "stream/feed.h"

struct reel {         // zeroed, it has sent nothing
    uint32_t version; // of the last frame
    int64_t sent_us;
    int rung;   // for the next
    bool still; // the last was a sharper copy of the one before
};

struct reel_wish {
    double scale; // device pixels to a picture pixel
    double bytes_per_s;
    bool full_rate; // every frame, however small that makes them
};

// When the next frame is worth sending, unless the feed changes first.
int64_t reel_due_us(const struct reel *reel, const struct feed *feed, struct reel_wish wish);
// Adds the newest frame to an update. Returns whether more bytes would have bought a better one.
bool reel_add_frame(struct reel *reel, struct feed *feed, struct reel_wish wish, struct jpeg_writer *writer,
                    int64_t now_us, struct buffer *message);
