#include "sheet/ink/undo/staging.h"

#include <stdlib.h>

#include "base/memory.h"
#include "kernels/ink.h"
#include "sheet/ink/model.h"
#include "sheet/ink/wash.h"

enum { WIDTH = STAGING_COLUMNS * BLOCK_SIDE };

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
    staging->readback = compute_readback_create(batch->staging);
}

void staging_destroy(struct undo_staging *staging)
{
    compute_readback_destroy(staging->readback);
    compute_field_destroy(staging->batch->staging);
}

struct compute_box staging_block_box(const struct undo_staging *staging, uint32_t block)
{
    int x = (int)block % staging->columns * BLOCK_SIDE, y = (int)block / staging->columns * BLOCK_SIDE;
    return (struct compute_box){x, y, x + BLOCK_SIDE, y + BLOCK_SIDE};
}

// ---- Saving

static void receive(struct undo_staging *staging, bool wait)
{
    static const uint32_t BLANK[BLOCK_SIDE];
    struct compute_view view;
    if (staging->sent.count == 0)
        return;
    bool arrived = (wait ? compute_readback_wait : compute_readback_poll)(staging->readback, &view);
    if (!arrived && !wait)
        return;
    for (int i = 0; i < staging->sent.count; i++) {
        struct block_list *list = staging->sent.slots[i].to;
        if (!list)
            continue;
        struct compute_box box = slot_box(i);
        if (arrived)
            block_list_add(list, staging->sent.slots[i].header,
                           view.words + (size_t)box.y0 * view.stride + box.x0, view.stride);
        else // the back end has failed, and reads give zeros
            block_list_add(list, staging->sent.slots[i].header, BLANK, 0);
        list->awaited--;
    }
    staging->sent.count = 0;
}

void staging_send(struct undo_staging *staging)
{
    batch_flush(staging->batch);
    if (staging->filling.count > 0) {
        receive(staging, true);
        struct compute_box box = first_slots(staging->filling.count);
        compute_readback_start(staging->readback, &box, 1);
        staging->sent = staging->filling;
        staging->filling.count = 0;
    }
    receive(staging, false);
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
}

void staging_await(struct undo_staging *staging, const struct block_list *list)
{
    while (list->awaited > 0) {
        if (staging->sent.count == 0)
            staging_send(staging);
        receive(staging, true);
    }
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
        forget(&staging->sent, list);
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

void staging_restore(struct undo_staging *staging, const struct block_list *list, enum restore_rule rule,
                     int32_t stroke, uint32_t tick)
{
    staging_send(staging); // which empties the field
    staging_await(staging, list);
    struct restore_pass *pass = memory_new(1, sizeof *pass);
    pass->rule = rule;
    pass->stroke = stroke;
    pass->tick = tick;
    pass->evaporation = wash_evaporation(&staging->batch->canvas->settings);
    const uint8_t **index = block_list_index(list);
    for (uint32_t i = 0; i < list->count; i++) {
        // Only a stroke's LIST_UNDER can hold a block twice. Elsewhere, oldest first lets stamps be merged.
        add_block(staging, pass, index[rule == RESTORE_OWN ? list->count - 1 - i : i]);
        if (pass->count == STAGING_SLOTS || i + 1 == list->count)
            stamp_blocks(staging->batch, pass);
    }
    free(index);
    free(pass);
}
