// One tile of a line drawing, such as a colouring page: reading its text, and laying it on the sheet as
// waterproof ink. protocol/ink.md specifies the text.
#pragma once

#include "base/error.h"
#include "sheet/ink/tools.h"
#include "sheet/ink/undo/undo.h"

enum { DRAWING_TILE_SIDE = 64 }; // pixels, at most

struct drawing_tile {
    struct compute_box box; // in the sheet's pixels. It may lie beyond the sheet
    uint32_t cover[DRAWING_TILE_SIDE][DRAWING_TILE_SIDE]; // from 0 for paper to 255 for ink
};

bool drawing_tile_read(struct drawing_tile *tile, int left, int top, const char *pixels, struct error *error);

// Adds the tile to the open stroke `id`, in the ink of `load`.
void drawing_tile_lay(const struct drawing_tile *tile, struct ink_undo *undo, struct stroke_id id,
                      const struct paint_load *load, uint32_t tick);
