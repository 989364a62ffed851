#include "sheet/ink/save.h"

#include <string.h>

#include "compute/box.h"
#include "sheet/ink/maths.h"
#include "sheet/ink/records.h"
#include "sheet/record.h"

enum { PART_BYTES = 3 << 19 }; // a millisecond or two of copying, most of it spent in getting fresh pages

// A plane of floats has the range that the kernels can safely be given. The other planes hold counts or
// marks, for which any value is valid.
static const struct plane {
    const char *name;
    float least, most;
} PLANES[INK_STATE_FIELDS] = {
    [INK_WATER] = {"water", 0, 1e4f},
    [INK_LOOSE_BR] = {.name = "loose_br"},
    [INK_LOOSE_YB] = {.name = "loose_yb"},
    [INK_DRIED_BR] = {.name = "dried_br"},
    [INK_DRIED_YB] = {.name = "dried_yb"},
    [INK_FAST_BR] = {.name = "fast_br"},
    [INK_FAST_YB] = {.name = "fast_yb"},
    [INK_MARKS] = {.name = "marks"},
    [INK_U] = {"u", -5, 5},
    [INK_V] = {"v", -5, 5},
    [INK_PRESSURE] = {"pressure", -1e7f, 1e7f},
    [INK_STIR] = {"stir", 0, 1},
    [INK_LEVEL_X] = {"level_x", -10, 10},
    [INK_LEVEL_Y] = {"level_y", -10, 10},
    [INK_FRAY] = {"fray", 0, 10},
    [INK_SOAKED] = {"soaked", 0, 1},
    [INK_MARBLED] = {"marbled", 0, 1},
    [INK_DRIEST] = {"driest", 0, 1e4f},
    [INK_WETTEST] = {"wettest", 0, 1e4f},
    [INK_AGITATION] = {"agitation", 0, 1},
};

static const char RESERVOIRS_PLANE[] = "reservoirs";
static const float FULLEST_RESERVOIR = 1e15f; // counts

// ---- Saving

static void add_planes(const struct ink_canvas *canvas, struct snapshot *snapshot)
{
    for (int field = snapshot->plane_count; field < INK_STATE_FIELDS; field++)
        snapshot_add(snapshot, PLANES[field].name, box_bytes(canvas_bounds(canvas, field)));
}

// The part of a field that lies in one row of tiles.
static struct compute_box band_of(const struct ink_canvas *canvas, enum ink_field field, int tile_row)
{
    struct compute_box bounds = canvas_bounds(canvas, field);
    int rows = field < INK_PIXEL_FIELDS ? TILE_HEIGHT : TILE_HEIGHT / INK_CELL;
    return box_intersection(bounds,
                            (struct compute_box){0, tile_row * rows, bounds.x1, (tile_row + 1) * rows});
}

static uint32_t *words_at(void *plane, struct compute_box band)
{
    return (uint32_t *)plane + (ptrdiff_t)band.y0 * band.x1;
}

// The first steps after a save has begun have to copy all that is wet. Getting the pages for that would take
// them three times as long again, so it is done here.
bool ink_save_prepare(void *state, struct snapshot *snapshot)
{
    struct ink *ink = state;
    const struct ink_canvas *canvas = &ink->canvas;
    if (snapshot->plane_count == 0)
        ink->prepared_rows = 0;
    add_planes(canvas, snapshot);
    for (size_t spent = 0; ink->prepared_rows < canvas->tiles.rows && spent < PART_BYTES;
         ink->prepared_rows++) {
        if (!tiles_any_in_row(&canvas->tiles, TILES_WET, ink->prepared_rows))
            continue;
        for (int field = 0; field < INK_STATE_FIELDS; field++) {
            struct compute_box band = band_of(canvas, field, ink->prepared_rows);
            memset(words_at(snapshot->planes[field].bytes, band), 0, box_bytes(band));
            spent += box_bytes(band);
        }
    }
    return ink->prepared_rows == canvas->tiles.rows;
}

void ink_save_begin(void *state, struct snapshot *snapshot)
{
    struct ink *ink = state;
    tasks_finish(&ink->canvas.tasks);
    batch_flush(&ink->batch);
    add_planes(&ink->canvas, snapshot);
    records_save(ink, snapshot);
    compute_copy_begin(ink->reservoirs.held,
                       snapshot_add(snapshot, RESERVOIRS_PLANE, box_bytes(RESERVOIR_CELLS)));
    for (int field = 0; field < INK_STATE_FIELDS; field++)
        compute_copy_begin(ink->canvas.fields[field], snapshot->planes[field].bytes);
}

bool ink_save_continue(void *state, bool wait)
{
    struct ink *ink = state;
    size_t budget = wait ? SIZE_MAX : PART_BYTES;
    bool whole = compute_copy_continue(ink->reservoirs.held, wait, &budget);
    for (int field = 0; field < INK_STATE_FIELDS; field++)
        whole &= compute_copy_continue(ink->canvas.fields[field], wait, &budget);
    return records_copy_blocks(ink, &budget) && whole;
}

// ---- Loading

static bool refuse_numbers(const char *plane, struct error *error)
{
    return error_set(error, "the plane \"%s\" holds a number that no ink sheet can", plane);
}

// Blank bands are left unwritten, so that they take no memory.
static bool load_band(struct ink_canvas *canvas, const struct snapshot *snapshot, enum ink_field field,
                      int tile_row, struct error *error)
{
    const struct plane *plane = &PLANES[field];
    if (field == INK_AGITATION && record_is_version_1(snapshot))
        return true;
    const void *saved =
        snapshot_require(snapshot, plane->name, box_bytes(canvas_bounds(canvas, field)), error);
    if (!saved)
        return false;
    struct compute_box band = band_of(canvas, field, tile_row);
    const void *words = words_at((void *)saved, band);
    size_t count = box_bytes(band) / sizeof(uint32_t);
    if (compute_is_blank(words, count))
        return true;
    if (plane->most > 0 && !maths_all_within(words, count, plane->least, plane->most))
        return refuse_numbers(plane->name, error);
    canvas_load_band(canvas, field, band, words);
    return true;
}

static bool load_reservoirs(struct ink_reservoirs *reservoirs, const struct snapshot *snapshot,
                            struct error *error)
{
    if (record_is_version_1(snapshot))
        return true;
    size_t size = box_bytes(RESERVOIR_CELLS);
    const float *saved = snapshot_require(snapshot, RESERVOIRS_PLANE, size, error);
    if (!saved)
        return false;
    if (!maths_all_within(saved, size / sizeof *saved, -FULLEST_RESERVOIR, FULLEST_RESERVOIR))
        return refuse_numbers(RESERVOIRS_PLANE, error);
    compute_upload(reservoirs->held, RESERVOIR_CELLS, saved, (size_t)RESERVOIR_CELLS.x1);
    return true;
}

// The records come first, then a row of tiles in each part, then any paper that is still to be made, and then
// the undo entries.
bool ink_load_part(void *state, const struct snapshot *snapshot, int part, bool *done, struct error *error)
{
    struct ink *ink = state;
    *done = false;
    if (part > ink->canvas.tiles.rows)
        return !tasks_run_slice(&ink->canvas.tasks) ||
               records_load_entries(ink, snapshot, PART_BYTES, done, error);
    if (part == 0) {
        if (!records_load(ink, snapshot, error) || !load_reservoirs(&ink->reservoirs, snapshot, error))
            return false;
        ink->tick = snapshot->tick;
        tiles_allow_spreading(&ink->canvas.tiles, canvas_is_tilted(&ink->canvas));
        canvas_set_paper(&ink->canvas, ink->canvas.settings.paper);
    }
    for (int field = 0; part > 0 && field < INK_STATE_FIELDS; field++)
        if (!load_band(&ink->canvas, snapshot, field, part - 1, error))
            return false;
    return true;
}

// ---- Sharing memory

// A field in each part, and then the blocks that undo keeps.
bool ink_share_part(void *state, void *original, int part)
{
    struct ink *ink = state, *other = original;
    if (part < INK_STATE_FIELDS)
        compute_field_deduplicate(ink->canvas.fields[part]);
    else if (other && !tasks_are_pending(&other->canvas.tasks)) // a task may point into the blocks
        undo_entries_share(&ink->undo.entries, &other->undo.entries);
    return part >= INK_STATE_FIELDS;
}
