#include "sheet/ink/stamp_batch.h"

#include "compute/box.h"
#include "kernels/ink.h"

static size_t append(struct stamp_batch *batch, enum batch_queue queue, const struct compute_stamp *stamp)
{
    if (batch->counts[queue] == BATCH_STAMPS)
        batch_flush(batch);
    batch->stamps[queue][batch->counts[queue]] = *stamp;
    return batch->counts[queue]++;
}

bool batch_join(struct compute_stamp *stamp, const struct compute_stamp *next)
{
    bool joins =
        stamp->box.x1 == next->box.x0 && stamp->box.y0 == next->box.y0 && stamp->box.y1 == next->box.y1;
    for (int i = 0; joins && i < COMPUTE_MAX_PARAMS; i++)
        joins = stamp->params[i] == next->params[i];
    if (joins)
        stamp->box.x1 = next->box.x1;
    return joins;
}

void batch_save(struct stamp_batch *batch, int32_t absent_stroke, struct compute_box box,
                struct compute_box to)
{
    // Saves run before marks, so flush first if an earlier mark covers the same pixels.
    for (size_t i = 0; i < batch->counts[BATCH_MARKS]; i++)
        if (batch->mark_strokes[i] != absent_stroke &&
            !box_is_empty(box_intersection(batch->stamps[BATCH_MARKS][i].box, box)))
            batch_flush(batch);
    struct compute_stamp stamp = {to, {(float)(box.x0 - to.x0), (float)(box.y0 - to.y0)}};
    size_t count = batch->counts[BATCH_SAVES];
    if (count == 0 || !batch_join(&batch->stamps[BATCH_SAVES][count - 1], &stamp))
        append(batch, BATCH_SAVES, &stamp);
}

struct mark_task {
    struct stamp_batch *batch;
    int32_t stroke;
    struct compute_stamp stamp; // its box shrinks to the rows that are left
};

static bool add_mark(struct ink_tasks *tasks, void *arguments)
{
    struct mark_task *task = arguments;
    struct stamp_batch *batch = task->batch;
    struct compute_box *left = &task->stamp.box;
    int width = left->x1 - left->x0, most_rows = BATCH_PIXELS / width;
    while (left->y0 < left->y1 && tasks->budget > 0) {
        struct compute_stamp band = task->stamp;
        if (band.box.y1 > band.box.y0 + most_rows)
            band.box.y1 = band.box.y0 + most_rows;
        left->y0 = band.box.y1;
        batch->mark_strokes[append(batch, BATCH_MARKS, &band)] = task->stroke;
        int pixels = width * (band.box.y1 - band.box.y0);
        tasks->budget -= pixels / TASKS_PIXELS_PER_BLOCK;
        batch->marked_pixels += pixels;
        if (batch->marked_pixels >= BATCH_PIXELS)
            batch_flush(batch);
    }
    return left->y0 == left->y1;
}

void batch_mark(struct stamp_batch *batch, int32_t stroke, const struct compute_stamp *stamp)
{
    TASKS_ADD(&batch->canvas->tasks, add_mark, struct mark_task, batch, stroke, *stamp);
}

void batch_add(struct stamp_batch *batch, enum batch_queue queue, const struct compute_stamp *stamp)
{
    append(batch, queue, stamp);
}

void batch_flush(struct stamp_batch *batch)
{
    struct compute_field **f = batch->canvas->fields;
    const struct compute_pass passes[BATCH_QUEUE_COUNT] = {
        [BATCH_SAVES] = {&ink_kernels.save, {INK_PIXEL(f)}, {batch->staging}, {0}},
        [BATCH_MARKS] = {&ink_kernels.mark, {f[INK_PAPER]}, {INK_PIXEL(f)}, {0}},
        [BATCH_PUSHES] = {&ink_kernels.push, {f[INK_SOAKED]}, {f[INK_U], f[INK_V], f[INK_STIR]}, {0}},
        [BATCH_AGITATIONS] = {&ink_kernels.agitate, {f[INK_WETTEST]}, {f[INK_AGITATION]}, {0}},
    };
    for (int queue = 0; queue < BATCH_QUEUE_COUNT; queue++) {
        if (batch->counts[queue] > 0)
            compute_stamp(batch->canvas->compute, &passes[queue], batch->stamps[queue], batch->counts[queue]);
        batch->counts[queue] = 0;
    }
    batch->marked_pixels = 0;
}
