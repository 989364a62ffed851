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
    int left = box.x0 / BLOCK_SIDE, right = (box.x1 + BLOCK_SIDE - 1) / BLOCK_SIDE;
    for (int row = box.y0 / BLOCK_SIDE; row * BLOCK_SIDE < box.y1; row++)
        memset(&chosen[row * columns + left], true, (size_t)(right - left));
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

struct rub_off_task {
    const struct ink_masks *masks;
    struct ink_undo *undo;
    struct stroke_id id;
    bool everyones;
    uint32_t tick;
    uint32_t done; // blocks of the sheet
};

// The fluid that is to be rubbed off.
struct selection {
    int count;
    int32_t serials[MAX_MASK_STROKES];
    struct compute_box hull;
    bool blocks[];
};

static struct selection *select_strokes(const struct rub_off_task *task)
{
    const struct ink_masks *masks = task->masks;
    const struct undo_staging *staging = &task->undo->staging;
    struct selection *chosen = memory_new(1, sizeof *chosen + undo_block_count(task->undo) * sizeof(bool));
    // It is a step to undo even if there is no fluid, as the painter's page assumes.
    chosen->blocks[0] = true;
    for (const struct mask_stroke *stroke = masks->all; stroke < masks->all + masks->count; stroke++) {
        if (!task->everyones && stroke->id.who != task->id.who)
            continue;
        struct compute_box box =
            box_intersection(stroke->bounds, canvas_bounds(staging->batch->canvas, INK_MARKS));
        if (box_is_empty(box))
            continue;
        choose_blocks(chosen->blocks, staging->columns, box);
        chosen->hull = chosen->count == 0 ? box : box_hull(chosen->hull, box);
        chosen->serials[chosen->count++] = stroke->id.serial;
    }
    return chosen;
}

static bool rub_off(struct ink_tasks *tasks, void *arguments)
{
    struct rub_off_task *task = arguments;
    struct ink_undo *undo = task->undo;
    if (!tasks->scratch)
        tasks->scratch = select_strokes(task);
    const struct selection *chosen = tasks->scratch;
    struct undo_entry *entry = undo_open_entry(undo, task->id.who);
    for (; task->done < undo_block_count(undo); task->done++) {
        if (!staging_may_save(&undo->staging))
            return false;
        if (chosen->blocks[task->done])
            undo_save_block(undo, entry, LIST_UNDER, task->done, task->tick);
    }
    staging_send(&undo->staging);
    if (chosen->count > 0)
        unmask_pixels(undo->staging.batch->canvas, chosen->serials, task->everyones ? -1 : chosen->count,
                      task->id.serial, chosen->hull);
    undo_commit_stroke(undo, task->id.who, task->tick);
    return true;
}

void masks_rub_off(const struct ink_masks *masks, struct ink_undo *undo, struct stroke_id id, bool everyones,
                   uint32_t tick)
{
    undo_begin_stroke(undo, id, tick);
    TASKS_ADD(staging_tasks(&undo->staging), rub_off, struct rub_off_task, masks, undo, id, everyones,
              .tick = tick);
}
