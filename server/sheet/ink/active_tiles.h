// The sets of 64x16 tiles that a pass must visit, such as the wet ones. Each set is a superset of what can
// change, so it decides the cost of a step and never its result, and is no part of the state.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "compute/compute.h"

enum { TILE_WIDTH = 64, TILE_HEIGHT = 16 };

enum tile_set {
    TILES_WET,      // may hold water, or did recently
    TILES_STIRRED,  // may hold a current
    TILES_STALE,    // may have changed since damage was last taken
    TILES_UNSHADED, // may differ from the picture
    TILES_SET_COUNT
};

// Valid until the next call that returns one.
struct region {
    const struct compute_box *boxes;
    size_t count;
};

struct active_tiles {
    int columns, rows;
    bool everywhere;                     // puts every tile in every region, which must give the same bits
    uint8_t *countdown[TILES_SET_COUNT]; // a tile is in a set until this reaches zero
    struct compute_box *boxes;
    struct compute_field *wet_scan;
    struct compute_readback *readback;
    bool spreading; // water may run onto dry paper, so the wet set has a margin
    bool scanning;  // a scan is being read back
};

void tiles_init(struct active_tiles *tiles, struct compute *compute, int width, int height);
void tiles_destroy(struct active_tiles *tiles);

// Adds the tiles that meet a box of pixels, which may reach off the sheet.
void tiles_add(struct active_tiles *tiles, enum tile_set set, struct compute_box box);

// Water that may run onto dry paper must go no further than a pixel a tick.
void tiles_allow_spreading(struct active_tiles *tiles, bool allowed);

void tiles_empty(struct active_tiles *tiles, enum tile_set set);
bool tiles_any_in_row(const struct active_tiles *tiles, enum tile_set set, int row);
bool tiles_any(const struct active_tiles *tiles, enum tile_set set);

// A set as strips, in pixels (`cell_size` 1) or quarter-grid cells (4), from every `row_step`th row of tiles.
struct region tiles_region(struct active_tiles *tiles, enum tile_set set, int cell_size, int first_row,
                           int row_step);

// The unshaded tiles within a set of picture tiles, each of which is `stack` of these tiles high. Marks them
// as shaded.
struct region tiles_take_unshaded(struct active_tiles *tiles, const uint8_t *wanted, int stack);

// Ends a step: marks wet tiles as stale, and counts down the stirred ones.
void tiles_age(struct active_tiles *tiles);

// Drops dry tiles from TILES_WET, going by `wettest`, which must be fresh. Call it at least eight steps
// apart. It acts on the result of the call before, and waits for that only while water is spreading.
void tiles_scan_wet(struct active_tiles *tiles, struct compute *compute, struct compute_field *wettest);
