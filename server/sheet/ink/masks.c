#include "sheet/ink/masks.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "compute/box.h"
#include "kernels/ink.h"

void masks_note(struct ink_masks *masks, struct stroke_id id, struct compute_box box)
{
    for (uint32_t i = masks->count; i-- > 0;)
        if (masks->all[i].id.serial == id.serial) {
            masks->all[i].bounds = box_hull(masks->all[i].bounds, box);
            return;
        }
    if (masks->count == MAX_MASK_STROKES) { // rubbing off everyone's must still reach the oldest
        masks->all[1].bounds = box_hull(masks->all[1].bounds, masks->all[0].bounds);
        memmove(masks->all, masks->all + 1, --masks->count * sizeof *masks->all);
    }
    masks->all[masks->count++] = (struct mask_stroke){id, box};
}

static void choose_blocks(bool *chosen, int columns, struct compute_box box)
{
    for (int row = box.y0 / BLOCK_SIDE; row * BLOCK_SIDE < box.y1; row++)
        for (int column = box.x0 / BLOCK_SIDE; column * BLOCK_SIDE < box.x1; column++)
            chosen[row * columns + column] = true;
}

// `count` is as for the kernel.
static void unmask_pixels(struct ink_canvas *canvas, const int32_t serials[MAX_MASK_STROKES], int count,
                          int32_t stroke, struct compute_box box)
{
    const struct compute_box row = {0, 0, MAX_MASK_STROKES, 1};
    struct compute_field *table = compute_field_create(canvas->compute, row.x1, row.y1);
    compute_upload(table, row, serials, MAX_MASK_STROKES);
    const struct compute_pass pass = {
        &ink_kernels.unmask, {table}, {canvas->fields[INK_MARKS]}, {(float)count, (float)stroke}};
    compute_run(canvas->compute, &pass, &box, 1);
    compute_field_destroy(table);
    canvas_mark_changed(canvas, box);
}

void masks_rub_off(const struct ink_masks *masks, struct ink_undo *undo, struct stroke_id id, bool everyones,
                   uint32_t tick)
{
    struct stamp_batch *batch = undo->staging.batch;
    int32_t serials[MAX_MASK_STROKES] = {0};
    int count = 0;
    struct compute_box hull = {0};
    bool *chosen = memory_new(undo_block_count(undo), sizeof *chosen);
    chosen[0] = true; // so that it is a step to undo even if there is no fluid, as the painter's page assumes
    for (const struct mask_stroke *stroke = masks->all; stroke < masks->all + masks->count; stroke++) {
        if (!everyones && stroke->id.who != id.who)
            continue;
        struct compute_box box = box_intersection(stroke->bounds, canvas_bounds(batch->canvas, INK_MARKS));
        if (box_is_empty(box))
            continue;
        choose_blocks(chosen, undo->staging.columns, box);
        hull = count == 0 ? box : box_hull(hull, box);
        serials[count++] = stroke->id.serial;
    }

    undo_begin_stroke(undo, id, tick);
    struct undo_entry *entry = undo_open_entry(undo, id.who);
    for (uint32_t block = 0; block < undo_block_count(undo); block++)
        if (chosen[block])
            undo_save_block(undo, entry, LIST_UNDER, block, tick);
    free(chosen);
    staging_send(&undo->staging);
    if (count > 0)
        unmask_pixels(batch->canvas, serials, everyones ? -1 : count, id.serial, hull);
    undo_commit_stroke(undo, id.who, tick);
}
