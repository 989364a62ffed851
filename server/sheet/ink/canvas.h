// The canvas: an ink sheet's fields of paper, water and paint, its settings, and the operations on all of it
// at once.
#pragma once

#include <stdint.h>

#include "compute/compute.h"
#include "sheet/ink/active_tiles.h"
#include "sheet/ink/tasks.h"

enum {
    INK_CELL = 4,         // pixels along a side of a quarter-grid cell
    INK_COUNTS = 2048,    // in one unit of pigment
    INK_SALT_TICKS = 900, // for which salt works
    INK_FIX_TICKS = 72,   // that a fix takes to dry the sheet
};

// The kernels in shaders/ink describe what each field holds.
enum ink_field {
    // State, full size. These eight make up a pixel.
    INK_WATER,
    INK_LOOSE_BR,
    INK_LOOSE_YB,
    INK_DRIED_BR,
    INK_DRIED_YB,
    INK_FAST_BR,
    INK_FAST_YB,
    INK_MARKS,
    // State, quarter grid
    INK_U,
    INK_V,
    INK_PRESSURE,
    INK_STIR,
    INK_LEVEL_X,
    INK_LEVEL_Y,
    INK_FRAY,
    INK_SOAKED,
    INK_MARBLED,
    INK_DRIEST,
    INK_WETTEST,
    INK_AGITATION,
    // Scratch, quarter grid. Zero wherever no pass visits.
    INK_SPARE_U,
    INK_SPARE_V,
    INK_SPARE_PRESSURE,
    INK_POOL,
    INK_VORTICITY,
    INK_DIVERGENCE,
    INK_SIDES,
    INK_BACK_X,
    INK_BACK_Y,
    INK_MOVING,
    INK_HEAD,
    INK_OPEN,
    INK_MINGLES,
    INK_BLEEDS, // never zeroed, since it is read only at wet pixels
    // Derived, full size
    INK_IMAGE,
    // The rest are shared with other sheets. Scratch, full size, which holds nothing from one pass to the
    // next:
    INK_SPARE_WATER,
    INK_SPARE_BR,
    INK_SPARE_YB,
    // Made from the seed. The last two are on the quarter grid.
    INK_PAPER,
    INK_COCKLE,
    INK_VEINS,
    INK_FIELD_COUNT,

    INK_PIXEL_FIELDS = INK_U,
    INK_STATE_FIELDS = INK_SPARE_U,
};

// Runs of fields, as the sources or targets of a pass.
#define INK_WASH(f) (f)[INK_WATER], (f)[INK_LOOSE_BR], (f)[INK_LOOSE_YB]
#define INK_SPARE_WASH(f) (f)[INK_SPARE_WATER], (f)[INK_SPARE_BR], (f)[INK_SPARE_YB]
#define INK_LAYERS(f) INK_WASH(f), (f)[INK_DRIED_BR], (f)[INK_DRIED_YB], (f)[INK_FAST_BR], (f)[INK_FAST_YB]
#define INK_PIXEL(f) INK_LAYERS(f), (f)[INK_MARKS]

enum ink_paper { INK_SMOOTH, INK_COLD, INK_ROUGH, INK_PAPER_COUNT }; // these numbers are stored

// Saved through its table in records.c.
struct ink_settings {
    float flow, bleed, dry, chroma; // 0 to 1
    float tilt_x, tilt_y;           // of the board, from -1 to 1; water runs towards positive x and y
    int32_t paper;
    int32_t model;        // of the wash, and of the strokes that begin from now on
    int32_t fixing_ticks; // until a fix has dried the sheet
    int32_t salt_ticks;   // until the newest salt stops working
};

struct ink_canvas {
    struct compute *compute;
    int width, height;
    uint32_t seed;
    struct ink_settings settings;
    struct compute_field *fields[INK_FIELD_COUNT];
    struct active_tiles tiles;
    struct ink_tasks tasks;
};

void canvas_init(struct ink_canvas *canvas, struct compute *compute, int width, int height, uint32_t seed,
                 int model);
void canvas_destroy(struct ink_canvas *canvas);

static inline bool canvas_is_tilted(const struct ink_canvas *canvas)
{
    return canvas->settings.tilt_x != 0 || canvas->settings.tilt_y != 0;
}

// A number below 2^23 for the kernels' noise.
float canvas_kernel_seed(const struct ink_canvas *canvas);

// The whole of a field, in its own cells.
struct compute_box canvas_bounds(const struct ink_canvas *canvas, enum ink_field field);

// The quarter-grid cells that hold a box of pixels on the sheet.
struct compute_box canvas_cells_of(struct compute_box pixels);

// Runs a pass over a set of tiles, in pixels (`cell_size` 1) or on the quarter grid (INK_CELL).
void canvas_run(struct ink_canvas *canvas, enum tile_set set, int cell_size, const struct compute_pass *pass);

// Runs a pass from the wash to its spare fields, and copies the result back in the cells where INK_MOVING is
// not zero. It reads up to `reach` rows away.
void canvas_run_via_spare(struct ink_canvas *canvas, enum tile_set set, const struct compute_pass *pass,
                          int reach);

// Notes that the pixels of a box have been changed from outside a step.
void canvas_mark_changed(struct ink_canvas *canvas, struct compute_box box);
// The same, for a change that leaves the water and the loose paint as they were.
void canvas_mark_stale(struct ink_canvas *canvas, struct compute_box box);

// This and the next two add tasks.
void canvas_set_paper(struct ink_canvas *canvas, enum ink_paper paper);

// Makes all paint permanent at once, stops the flow, and starts drying the sheet.
void canvas_fix(struct ink_canvas *canvas);

// Leaves clean, dry paper. The settings stay.
void canvas_clear(struct ink_canvas *canvas);

// Fills a band of a new sheet's state, as wide as the field and no higher than a tile, from packed words.
void canvas_load_band(struct ink_canvas *canvas, enum ink_field field, struct compute_box band,
                      const uint32_t *words);
