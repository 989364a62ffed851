#include "sheet/ink/shelf.h"

#include <stdlib.h>

#include "base/memory.h"
#include "kernels/ink.h"
#include "sheet/ink/wash.h"

enum { WIDTH = SHELF_COLUMNS * PATCH_SIDE };

// The first of a slot's squares.
static struct compute_box slot_box(int slot)
{
    int x = slot % SHELF_COLUMNS * PATCH_SIDE, y = slot / SHELF_COLUMNS * PATCH_ROWS;
    return (struct compute_box){x, y, x + PATCH_SIDE, y + PATCH_SIDE};
}

static struct compute_box first_slots(int count)
{
    return (struct compute_box){0, 0, WIDTH, slot_box(count + SHELF_COLUMNS - 1).y0};
}

void shelf_init(struct ink_shelf *shelf, struct ink_batch *batch)
{
    shelf->batch = batch;
    shelf->columns = (batch->medium->width + PATCH_SIDE - 1) / PATCH_SIDE;
    shelf->rows = (batch->medium->height + PATCH_SIDE - 1) / PATCH_SIDE;
    batch->shelf = compute_field_create(batch->medium->compute, WIDTH, first_slots(SHELF_SLOTS).y1);
    shelf->readback = compute_readback_create(batch->shelf);
}

void shelf_destroy(struct ink_shelf *shelf)
{
    compute_readback_destroy(shelf->readback);
    compute_field_destroy(shelf->batch->shelf);
}

struct compute_box shelf_block_box(const struct ink_shelf *shelf, uint32_t block)
{
    int x = (int)block % shelf->columns * PATCH_SIDE, y = (int)block / shelf->columns * PATCH_SIDE;
    return (struct compute_box){x, y, x + PATCH_SIDE, y + PATCH_SIDE};
}

// ---- Saving

static void receive(struct ink_shelf *shelf, bool wait)
{
    static const uint32_t BLANK[PATCH_SIDE];
    struct compute_view view;
    if (shelf->sent.count == 0)
        return;
    bool arrived = (wait ? compute_readback_wait : compute_readback_poll)(shelf->readback, &view);
    if (!arrived && !wait)
        return;
    for (int i = 0; i < shelf->sent.count; i++) {
        struct ink_patches *patches = shelf->sent.slots[i].to;
        if (!patches)
            continue;
        struct compute_box box = slot_box(i);
        if (arrived)
            patches_add(patches, shelf->sent.slots[i].label,
                        view.words + (size_t)box.y0 * view.stride + box.x0, view.stride);
        else // the back end has failed, and reads give zeros
            patches_add(patches, shelf->sent.slots[i].label, BLANK, 0);
        patches->awaited--;
    }
    shelf->sent.count = 0;
}

void shelf_send(struct ink_shelf *shelf)
{
    batch_flush(shelf->batch);
    if (shelf->filling.count > 0) {
        receive(shelf, true);
        struct compute_box box = first_slots(shelf->filling.count);
        compute_readback_start(shelf->readback, &box, 1);
        shelf->sent = shelf->filling;
        shelf->filling.count = 0;
    }
    receive(shelf, false);
}

void shelf_save(struct ink_shelf *shelf, struct ink_patches *patches, uint32_t block, int32_t stranger,
                uint32_t tick)
{
    if (shelf->filling.count == SHELF_SLOTS)
        shelf_send(shelf);
    int slot = shelf->filling.count++;
    batch_save(shelf->batch, stranger, shelf_block_box(shelf, block), slot_box(slot));
    shelf->filling.slots[slot].to = patches;
    shelf->filling.slots[slot].label = (struct patch_label){block, tick, shelf->fixes, 0};
    patches->count++;
    patches->awaited++;
}

void shelf_await(struct ink_shelf *shelf, const struct ink_patches *patches)
{
    while (patches->awaited > 0) {
        if (shelf->sent.count == 0)
            shelf_send(shelf);
        receive(shelf, true);
    }
}

static void forget(struct shelf_load *load, const struct ink_patches *patches)
{
    for (int i = 0; i < load->count; i++)
        if (load->slots[i].to == patches)
            load->slots[i].to = NULL;
}

void shelf_discard(struct ink_shelf *shelf, struct ink_patches *patches)
{
    if (patches->awaited > 0) {
        forget(&shelf->filling, patches);
        forget(&shelf->sent, patches);
    }
    patches_free(patches);
}

// ---- Putting back

struct restoring {
    enum shelf_rule rule;
    int32_t stroke;
    uint32_t tick;
    float evaporation; // each tick
    int count, stamp_count;
    struct compute_stamp stamps[SHELF_SLOTS];
    uint32_t words[SHELF_SLOTS * PATCH_SIDE * PATCH_ROWS];
};

static void add_patch(struct ink_shelf *shelf, struct restoring *job, const uint8_t *patch)
{
    struct patch_label label = patch_label(patch);
    struct compute_box box = shelf_block_box(shelf, label.block), slot = slot_box(job->count++);
    bool fixed = label.fixes != shelf->fixes;
    float evaporated = job->evaporation * (float)(fixed ? UINT32_MAX : job->tick - label.tick);
    patch_unpack(patch, &job->words[slot.y0 * WIDTH + slot.x0], WIDTH);
    struct compute_stamp stamp = {box,
                                  {(float)(slot.x0 - box.x0), (float)(slot.y0 - box.y0), (float)job->stroke,
                                   (float)job->rule, evaporated, (float)fixed}};
    if (job->stamp_count == 0 || !batch_join(&job->stamps[job->stamp_count - 1], &stamp))
        job->stamps[job->stamp_count++] = stamp;
    medium_touch(shelf->batch->medium, box);
}

static void stamp_patches(struct ink_batch *batch, struct restoring *job)
{
    struct compute *compute = batch->medium->compute;
    struct compute_field **f = batch->medium->fields;
    const struct compute_pass restore = {
        &ink_kernels.restore, {batch->shelf, f[INK_PAPER]}, {INK_PIXEL(f)}, {0}};
    const struct compute_pass becalm = {&ink_kernels.becalm, .targets = {f[INK_U], f[INK_V], f[INK_STIR]}};
    compute_upload(batch->shelf, first_slots(job->count), job->words, WIDTH);
    compute_stamp(compute, &restore, job->stamps, (size_t)job->stamp_count);
    if (job->rule == RESTORE_NEARBY) {
        for (struct compute_stamp *stamp = job->stamps; stamp < job->stamps + job->stamp_count; stamp++)
            stamp->box = medium_cells_of(stamp->box);
        compute_stamp(compute, &becalm, job->stamps, (size_t)job->stamp_count);
    }
    job->count = job->stamp_count = 0;
}

void shelf_restore(struct ink_shelf *shelf, const struct ink_patches *patches, enum shelf_rule rule,
                   int32_t stroke, uint32_t tick)
{
    shelf_send(shelf); // which empties the field
    shelf_await(shelf, patches);
    struct restoring *job = memory_new(1, sizeof *job);
    job->rule = rule;
    job->stroke = stroke;
    job->tick = tick;
    job->evaporation = wash_evaporation(&shelf->batch->medium->settings);
    const uint8_t **list = patches_list(patches);
    for (uint32_t i = 0; i < patches->count; i++) {
        // Only under a stroke is a block saved twice. Otherwise this order lets stamps join.
        add_patch(shelf, job, list[rule == RESTORE_OWN ? patches->count - 1 - i : i]);
        if (job->count == SHELF_SLOTS || i + 1 == patches->count)
            stamp_patches(shelf->batch, job);
    }
    free(list);
    free(job);
}
