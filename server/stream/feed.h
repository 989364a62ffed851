// The newest picture of one sheet, with its encodings, each made once for all who need it.
// It belongs to the streamer's thread.
#pragma once

#include <stdatomic.h>

#include "codec/jpeg.h"
#include "codec/jpeg_cells.h"
#include "codec/png_tiles.h"
#include "stream/frame.h"

enum { FEED_CELLS_A_TILE = PICTURE_TILE / JPEG_CELL_SIDE }; // along a side
enum { FEED_DRIFT_A_LEVEL = 64 };
enum { FEED_RUNGS = 9 };

struct feed_tile {
    uint32_t version; // counts its changes; 0 until it is first shaded
    int64_t changed_us;
    bool stale;          // the sheet has newer pixels
    struct png_tile png; // of this version, or empty
};

// A cell as it was when it was last encoded at some grade. Viewers share one until it is too old for them.
struct edition {
    struct jpeg_cell coded;
    uint32_t drift;
};

struct feed {
    uint32_t sheet, tick;
    int width, height, columns, rows; // the last two count tiles
    bool moves_everywhere;
    uint32_t *pixels; // whole tiles, rows first
    struct feed_tile *tiles;
    uint32_t version; // counts the frames that changed anything
    int64_t changed_us;
    int unshaded; // tiles that no frame has brought yet

    // Cells are numbered columns first. A cell's drift is the root mean square of each change, summed over
    // all its life, and 0 until it is first shaded. What a viewer lacks is at most the growth since that
    // viewer's edition, so viewers need no copy of their pixels.
    int cell_rows;
    uint32_t *drifts;
    struct edition *editions[JPEG_CELL_QUALITIES];

    struct {
        struct buffer file;
        uint32_t version;
    } wholes[FEED_RUNGS]; // of a wave sheet: see reel.h
    struct buffer thumbnail;
    int64_t thumbnail_us; // when it was made, or 0

    uint64_t encoded_pixels;   // since the streamer last took the count
    atomic_int frames_waiting; // for the streamer; the simulation shades no later tick until there are none
};

struct feed *feed_create(uint32_t sheet, int width, int height, bool moves_everywhere);
void feed_destroy(struct feed *feed);
void feed_take_frame(struct feed *feed, const struct frame *frame, int64_t now_us);

struct picture feed_picture(const struct feed *feed);
// The one at a tile's top left.
int feed_first_cell(const struct feed *feed, int tile);
// Brings that edition up to date.
void feed_encode_cell(struct feed *feed, int cell, int quality);
// It holds until the next frame.
const struct png_tile *feed_encode_tile(struct feed *feed, int tile);
