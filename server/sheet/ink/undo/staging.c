#include "sheet/ink/undo/staging.h"

#include <stdlib.h>

#include "base/memory.h"
#include "kernels/ink.h"
#include "sheet/ink/model.h"
#include "sheet/ink/wash.h"

enum {
    WIDTH = STAGING_COLUMNS * BLOCK_SIDE,
    MAX_SENT = 32, // of 1.2 MB each on a GPU. If all arrive at once, packing them takes about 40 ms
    MAX_SENT_BY_TASKS = MAX_SENT - 8, // the rest are for the sends that end events and ticks
    MAX_SPARE = 4,
};

// The first of a slot's squares.
static struct compute_box slot_box(int slot)
{
    int x = slot % STAGING_COLUMNS * BLOCK_SIDE, y = slot / STAGING_COLUMNS * BLOCK_ROWS;
    return (struct compute_box){x, y, x + BLOCK_SIDE, y + BLOCK_SIDE};
}

static struct compute_box first_slots(int count)
{
    return (struct compute_box){0, 0, WIDTH, slot_box(count + STAGING_COLUMNS - 1).y0};
}

void staging_init(struct undo_staging *staging, struct stamp_batch *batch)
{
    staging->batch = batch;
    staging->columns = (batch->canvas->width + BLOCK_SIDE - 1) / BLOCK_SIDE;
    staging->rows = (batch->canvas->height + BLOCK_SIDE - 1) / BLOCK_SIDE;
    batch->staging = compute_field_create(batch->canvas->compute, WIDTH, first_slots(STAGING_SLOTS).y1);
}

static void free_readbacks(struct staging_readback *list)
{
    for (struct staging_readback *next; list; list = next) {
        next = list->next;
        compute_readback_destroy(list->readback);
        free(list);
    }
}

void staging_destroy(struct undo_staging *staging)
{
    free_readbacks(staging->sent);
    free_readbacks(staging->spare);
    compute_field_destroy(staging->batch->staging);
}

struct compute_box staging_block_box(const struct undo_staging *staging, uint32_t block)
{
    int x = (int)block % staging->columns * BLOCK_SIDE, y = (int)block / staging->columns * BLOCK_SIDE;
    return (struct compute_box){x, y, x + BLOCK_SIDE, y + BLOCK_SIDE};
}

// ---- Saving

static void retire_oldest(struct undo_staging *staging)
{
    struct staging_readback *oldest = staging->sent;
    staging->sent = oldest->next;
    staging->sent_count--;
    if (staging->spare_count == MAX_SPARE) {
        oldest->next = NULL;
        free_readbacks(oldest);
        return;
    }
    oldest->next = staging->spare;
    staging->spare = oldest;
    staging->spare_count++;
}

// Packs the blocks of the oldest transfer. False if there is none, or it has not arrived.
static bool receive(struct undo_staging *staging, bool wait)
{
    static const uint32_t BLANK[BLOCK_SIDE];
    struct compute_view view;
    if (!staging->sent)
        return false;
    bool arrived = (wait ? compute_readback_wait : compute_readback_poll)(staging->sent->readback, &view);
    if (!arrived && !wait)
        return false;
    const struct staging_transfer *transfer = &staging->sent->transfer;
    for (int i = 0; i < transfer->count; i++) {
        struct block_list *list = transfer->slots[i].to;
        if (!list)
            continue;
        struct compute_box box = slot_box(i);
        if (arrived)
            block_list_add(list, transfer->slots[i].header,
                           view.words + (size_t)box.y0 * view.stride + box.x0, view.stride);
        else // the back end has failed, and reads give zeros
            block_list_add(list, transfer->slots[i].header, BLANK, 0);
        list->awaited--;
    }
    retire_oldest(staging);
    return true;
}

void staging_poll(struct undo_staging *staging)
{
    while (receive(staging, false))
        continue;
}

static void start_readback(struct undo_staging *staging)
{
    struct staging_readback *newest = staging->spare, **end = &staging->sent;
    if (newest) {
        staging->spare = newest->next;
        staging->spare_count--;
    } else {
        newest = memory_new(1, sizeof *newest);
        newest->readback = compute_readback_create(staging->batch->staging);
    }
    newest->next = NULL;
    newest->transfer = staging->filling;
    while (*end)
        end = &(*end)->next;
    *end = newest;
    staging->sent_count++;
    struct compute_box box = first_slots(staging->filling.count);
    compute_readback_start(newest->readback, &box, 1);
    staging->filling.count = 0;
}

void staging_send(struct undo_staging *staging)
{
    batch_flush(staging->batch);
    if (staging->filling.count > 0) {
        staging_poll(staging);
        if (staging->sent_count == MAX_SENT)
            receive(staging, true);
        start_readback(staging);
    }
    staging_poll(staging);
}

bool staging_may_save(struct undo_staging *staging)
{
    const struct ink_tasks *tasks = staging_tasks(staging);
    if (staging->sent_count >= MAX_SENT_BY_TASKS)
        staging_poll(staging);
    return tasks->budget > 0 && (tasks->may_wait || staging->sent_count < MAX_SENT_BY_TASKS);
}

void staging_save(struct undo_staging *staging, struct block_list *list, uint32_t block,
                  int32_t absent_stroke, uint32_t tick)
{
    if (staging->filling.count == STAGING_SLOTS)
        staging_send(staging);
    int slot = staging->filling.count++;
    batch_save(staging->batch, absent_stroke, staging_block_box(staging, block), slot_box(slot));
    staging->filling.slots[slot].to = list;
    staging->filling.slots[slot].header = (struct block_header){block, tick, staging->fixes, 0};
    list->count++;
    list->awaited++;
    staging_tasks(staging)->budget--;
}

void staging_await(struct undo_staging *staging, const struct block_list *list)
{
    if (list->awaited > 0)
        staging_send(staging);
    while (list->awaited > 0)
        receive(staging, true);
}

bool staging_has_arrived(struct undo_staging *staging, const struct block_list *list)
{
    if (staging_tasks(staging)->may_wait)
        staging_await(staging, list);
    else if (list->awaited > 0)
        staging_send(staging);
    return list->awaited == 0;
}

static void forget(struct staging_transfer *transfer, const struct block_list *list)
{
    for (int i = 0; i < transfer->count; i++)
        if (transfer->slots[i].to == list)
            transfer->slots[i].to = NULL;
}

void staging_discard(struct undo_staging *staging, struct block_list *list)
{
    if (list->awaited > 0) {
        forget(&staging->filling, list);
        for (struct staging_readback *sent = staging->sent; sent; sent = sent->next)
            forget(&sent->transfer, list);
    }
    block_list_free(list);
}

// ---- Restoring

struct restore_pass {
    enum restore_rule rule;
    int32_t stroke;
    uint32_t tick;
    float evaporation; // each tick
    int count, stamp_count;
    struct compute_stamp stamps[STAGING_SLOTS];
    uint32_t words[STAGING_SLOTS * BLOCK_SIDE * BLOCK_ROWS];
    const uint8_t *blocks[]; // where each of the list's blocks begins
};

static void add_block(struct undo_staging *staging, struct restore_pass *pass, const uint8_t *packed_block)
{
    struct block_header header = block_header(packed_block);
    struct compute_box box = staging_block_box(staging, header.block), slot = slot_box(pass->count++);
    bool fixed = header.fixes != staging->fixes;
    float evaporated = pass->evaporation * (float)(fixed ? UINT32_MAX : pass->tick - header.tick);
    block_unpack(packed_block, &pass->words[slot.y0 * WIDTH + slot.x0], WIDTH);
    struct compute_stamp stamp = {box,
                                  {(float)(slot.x0 - box.x0), (float)(slot.y0 - box.y0), (float)pass->stroke,
                                   (float)pass->rule, evaporated, (float)fixed,
                                   ink_model(staging->batch->canvas->settings.model)->wash.grit_lifts}};
    if (pass->stamp_count == 0 || !batch_join(&pass->stamps[pass->stamp_count - 1], &stamp))
        pass->stamps[pass->stamp_count++] = stamp;
    canvas_mark_changed(staging->batch->canvas, box);
}

static void stamp_blocks(struct stamp_batch *batch, struct restore_pass *pass)
{
    struct compute *compute = batch->canvas->compute;
    struct compute_field **f = batch->canvas->fields;
    const struct compute_pass restore = {
        &ink_kernels.restore, {batch->staging, f[INK_PAPER]}, {INK_PIXEL(f)}, {0}};
    const struct compute_pass stop_current = {&ink_kernels.stop_current,
                                              .targets = {f[INK_U], f[INK_V], f[INK_STIR], f[INK_AGITATION]}};
    compute_upload(batch->staging, first_slots(pass->count), pass->words, WIDTH);
    compute_stamp(compute, &restore, pass->stamps, (size_t)pass->stamp_count);
    if (pass->rule == RESTORE_NEARBY) {
        for (struct compute_stamp *stamp = pass->stamps; stamp < pass->stamps + pass->stamp_count; stamp++)
            stamp->box = canvas_cells_of(stamp->box);
        compute_stamp(compute, &stop_current, pass->stamps, (size_t)pass->stamp_count);
    }
    pass->count = pass->stamp_count = 0;
}

struct restore_task {
    struct undo_staging *staging;
    const struct block_list *list;
    enum restore_rule rule;
    int32_t stroke;
    uint32_t tick;
    uint32_t done; // blocks
};

static struct restore_pass *create_pass(const struct restore_task *task)
{
    struct restore_pass *pass = memory_new(1, sizeof *pass + task->list->count * sizeof *pass->blocks);
    pass->rule = task->rule;
    pass->stroke = task->stroke;
    pass->tick = task->tick;
    pass->evaporation = wash_evaporation(&task->staging->batch->canvas->settings);
    for (uint32_t i = 0; i < task->list->count; i++)
        pass->blocks[i] = i == 0 ? task->list->packed.bytes : block_next(pass->blocks[i - 1]);
    return pass;
}

static bool restore(struct ink_tasks *tasks, void *arguments)
{
    struct restore_task *task = arguments;
    uint32_t count = task->list->count;
    staging_send(task->staging); // which empties the field
    if (!staging_has_arrived(task->staging, task->list))
        return false;
    if (!tasks->scratch)
        tasks->scratch = create_pass(task);
    struct restore_pass *pass = tasks->scratch;
    while (task->done < count && tasks->budget > 0) {
        // Only a stroke's LIST_UNDER can hold a block twice. Elsewhere, oldest first lets stamps be merged.
        uint32_t i = task->rule == RESTORE_OWN ? count - 1 - task->done : task->done;
        add_block(task->staging, pass, pass->blocks[i]);
        if (++task->done == count || pass->count == STAGING_SLOTS) {
            tasks->budget -= pass->count;
            stamp_blocks(task->staging->batch, pass);
        }
    }
    return task->done == count;
}

void staging_restore(struct undo_staging *staging, const struct block_list *list, enum restore_rule rule,
                     int32_t stroke, uint32_t tick)
{
    TASKS_ADD(staging_tasks(staging), restore, struct restore_task, staging, list, rule, stroke,
              .tick = tick);
}
