// The newest picture of one sheet, with each tile's encodings, made once for all who need them.
// It belongs to the streamer's thread.
#pragma once

#include <stdatomic.h>

#include "stream/frame.h"
#include "stream/image.h"

// How faithfully pixels are sent, best first.
enum grade { GRADE_EXACT, GRADE_FINE, GRADE_PLAIN, GRADE_HALF, GRADE_QUARTER, GRADE_COUNT };

struct feed_tile {
    // The squared change of its pixels, summed over all its life; 0 until it is first shaded. What a viewer
    // lacks is the growth since that viewer last got it, so viewers need no copy of their pixels.
    uint64_t drift;
    int64_t changed_us;
    bool stale; // the sheet has newer pixels
    struct buffer encoded[GRADE_COUNT];
};

struct feed {
    uint32_t sheet, tick;
    int width, height, columns, rows;
    bool moves_everywhere;
    uint32_t *pixels; // whole tiles, rows first
    struct feed_tile *tiles;
    struct buffer whole[GRADE_COUNT];
    int64_t changed_us;
    atomic_bool frame_waiting; // set by the simulation, which shades no later tick until it is cleared
};

struct feed *feed_create(uint32_t sheet, int width, int height, bool moves_everywhere);
void feed_destroy(struct feed *feed);
void feed_take_frame(struct feed *feed, const struct frame *frame, int64_t now_us);

// An image file of one tile, or of the whole picture. It holds until the next frame.
const struct buffer *feed_encode_tile(struct feed *feed, struct jpeg_writer *writer, int tile,
                                      enum grade grade);
const struct buffer *feed_encode_whole(struct feed *feed, struct jpeg_writer *writer, enum grade grade);
