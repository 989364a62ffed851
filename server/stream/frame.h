// A frame: an immutable copy of freshly shaded tiles, which the simulation hands to the streamer.
#pragma once

#include <stdbool.h>

#include "base/buffer.h"
#include "sheet/sheet.h"

// Tiles from (left, top) up to but not including (right, bottom).
struct tile_span {
    int left, top, right, bottom;
};

// Says that a frame shows a viewer's own events.
struct frame_stroke {
    uint64_t connection;
    uint32_t shown;        // the number of the last of them
    struct tile_span span; // where they fell
};

struct frame {
    uint32_t tick;
    int tile_count;
    uint8_t *shaded;       // the set of tiles that it holds
    uint8_t *stale;        // the set of tiles that have changed, and that it does not hold
    uint32_t *pixels;      // PICTURE_TILE squared for each shaded tile, in order
    struct buffer strokes; // of struct frame_stroke
    bool is_extra;         // it comes between two regular frames, for local viewers alone
};

struct frame *frame_create(int tile_count, uint32_t tick);
// Copies the shaded tiles. One at the picture's edge is padded by repeating its last pixels, which keeps
// JPEG from ringing. If the frame has memory for pixels already, that is used.
void frame_copy_pixels(struct frame *frame, struct picture picture);
// Shades its tiles, waits for them and copies them. NULL, with the frame freed, if the back end has failed.
struct frame *frame_shade(struct frame *frame, struct sheet *sheet);
void frame_destroy(struct frame *frame);

// The tiles of a picture that a rectangle of pixels touches.
struct tile_span tile_span_of(double left, double top, double right, double bottom, int width, int height);
void tile_span_add_to_set(struct tile_span span, uint8_t *tiles, int columns);
