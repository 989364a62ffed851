#include "sheet/ink/drawing_tile.h"

#include "base/sentence.h"
#include "compute/box.h"
#include "kernels/ink.h"

enum { FULL_COVER = 255 };

struct run {
    int length;
    uint32_t cover;
};

// Its length is 0 if the character stands for no pixels.
static struct run run_of(char code)
{
    if (code >= 'a' && code <= 'z')
        return (struct run){code - 'a' + 1, 0};
    if (code >= 'A' && code <= 'Z')
        return (struct run){code - 'A' + 1, FULL_COVER};
    if (code >= '1' && code <= '9')
        return (struct run){1, (uint32_t)(code - '0') * FULL_COVER / 10};
    return (struct run){0};
}

bool drawing_tile_read(struct drawing_tile *tile, int left, int top, const char *pixels, struct error *error)
{
    *tile = (struct drawing_tile){0};
    int x = 0, y = 0, width = 0, height = 0;
    for (int at = 0; pixels[at]; at++) {
        if (pixels[at] == '/') {
            x = 0;
            y++;
            continue;
        }
        struct run run = run_of(pixels[at]);
        if (run.length == 0)
            return error_set_code(error, DRAWING_BAD_CHARACTER, at + 1);
        if (x + run.length > DRAWING_TILE_SIDE || y >= DRAWING_TILE_SIDE)
            return error_set_code(error, DRAWING_TILE_TOO_LARGE, at + 1, DRAWING_TILE_SIDE);
        for (int end = x + run.length; x < end; x++)
            tile->cover[y][x] = run.cover;
        width = x > width ? x : width;
        height = y + 1;
    }
    tile->box = (struct compute_box){left, top, left + width, top + height};
    return true;
}

static bool has_ink(const struct drawing_tile *tile, struct compute_box box)
{
    for (int y = box.y0; y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++)
            if (tile->cover[y - tile->box.y0][x - tile->box.x0])
                return true;
    return false;
}

static void save_for_undo(const struct drawing_tile *tile, struct compute_box box, struct ink_undo *undo,
                          uint32_t who, uint32_t tick)
{
    struct undo_entry *entry = undo_open_entry(undo, who);
    for (int row = box.y0 / BLOCK_SIDE; row * BLOCK_SIDE < box.y1; row++)
        for (int column = box.x0 / BLOCK_SIDE; column * BLOCK_SIDE < box.x1; column++) {
            uint32_t block = (uint32_t)(row * undo->staging.columns + column);
            if (has_ink(tile, box_intersection(staging_block_box(&undo->staging, block), box)))
                undo_save_block(undo, entry, LIST_UNDER, block, tick);
        }
}

void drawing_tile_lay(const struct drawing_tile *tile, struct ink_undo *undo, struct stroke_id id,
                      const struct paint_load *load, uint32_t tick)
{
    struct stamp_batch *batch = undo->staging.batch;
    struct ink_canvas *canvas = batch->canvas;
    struct compute_box box = box_intersection(tile->box, canvas_bounds(canvas, INK_WATER));
    if (box_is_empty(box))
        return;
    save_for_undo(tile, box, undo, id.who, tick);
    batch_flush(batch);

    const struct compute_box square = {0, 0, DRAWING_TILE_SIDE, DRAWING_TILE_SIDE};
    struct compute_field *covers = compute_field_create(canvas->compute, square.x1, square.y1);
    compute_upload(covers, square, (const uint32_t *)tile->cover, DRAWING_TILE_SIDE);
    struct compute_field **f = canvas->fields;
    struct ink_paint ink = colour_scaled(load->paint, INK_COUNTS);
    const struct compute_pass pass = {&ink_kernels.lay_drawing,
                                      {covers},
                                      {f[INK_FAST_BR], f[INK_FAST_YB], f[INK_MARKS]},
                                      {(float)-tile->box.x0, (float)-tile->box.y0, (float)id.serial, ink.blue,
                                       ink.rose, ink.yellow, load->dense}};
    compute_run(canvas->compute, &pass, &box, 1);
    compute_field_destroy(covers);
    canvas_mark_stale(canvas, box);
}
