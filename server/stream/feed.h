// A feed: the streamer's copy of one sheet's newest picture, with a record of where and how much it has
// changed. Encoders attach to it what they share among its viewers. It belongs to the streamer's thread.
#pragma once

#include <stdatomic.h>

#include "stream/frame.h"

// Change is measured in cells, which are numbered columns first.
enum { FEED_CELL_SIDE = 16, FEED_CELLS_ALONG_TILE = PICTURE_TILE / FEED_CELL_SIDE };
enum { FEED_CHANGE_PER_LEVEL = 64 }; // the fixed-point scale of a change sum

struct feed_tile {
    uint32_t version; // counts its changes; 0 until it is first shaded
    int64_t changed_us;
    bool stale; // the sheet has newer pixels
};

struct feed {
    uint32_t sheet, tick;
    int width, height, columns, rows; // the last two count tiles
    const struct sheet_traits *traits;
    uint32_t *pixels; // padded to whole tiles, rows first
    struct feed_tile *tiles;
    uint32_t version;         // counts the frames that changed anything
    uint32_t regular_version; // counts those of them that were not extra
    int64_t changed_us;
    uint32_t changed_tick, frame_gap_ticks; // of the last such frame, and since the one before
    int unshaded;                           // how many tiles no frame has held yet

    // A cell's change sum adds up the root mean square of every change to it, and is 0 until it is first
    // shaded. A copy of the cell differs from it by at most the growth of that sum since the copy was made,
    // so nobody need keep the copy's pixels.
    int cell_rows, cell_count;
    uint32_t *change_sums;

    struct feed_attachment *attachments;
    struct buffer thumbnail; // see overview.h
    int64_t thumbnail_us;    // when it was made, or 0

    uint64_t encoded_pixels; // since the streamer last took the count
    // The memory of a whole frame that has been taken, for the simulation to fill again. Fresh pages are
    // slow.
    _Atomic(uint32_t *) spare_pixels;
    atomic_int frames_waiting; // for the streamer; the simulation shades no later tick until there are none
};

// The traits are those of the sheet's kind, and are borrowed.
struct feed *feed_create(uint32_t sheet, int width, int height, const struct sheet_traits *traits);
void feed_destroy(struct feed *feed);
// A feed has no memory for its picture until its first frame, or until this is called for its first viewer.
void feed_allocate(struct feed *feed);
// Frees the picture and the attachments, and keeps the thumbnail. The feed may have no viewer.
void feed_release(struct feed *feed);

// How far a frame has been taken.
struct frame_reader {
    struct frame *frame;
    int next_tile, taken; // the second counts shaded tiles
};
// Takes no more than so many of the frame's shaded tiles. True once it has all of them.
bool feed_take_part(struct feed *feed, struct frame_reader *reader, int max_tiles, int64_t now_us);

struct picture feed_picture(const struct feed *feed);
// The cell at a tile's top left.
int feed_first_cell(const struct feed *feed, int tile);
// A cell's top left pixel. Rows are feed_stride pixels apart.
uint32_t *feed_cell_pixels(const struct feed *feed, int cell);
ptrdiff_t feed_stride(const struct feed *feed);

// Keeps `data` under a key, which is any address, and destroys it with the feed.
void feed_attach(struct feed *feed, const void *key, void *data, void (*destroy)(void *data));
// NULL if nothing is kept under that key.
void *feed_find_attachment(const struct feed *feed, const void *key);
