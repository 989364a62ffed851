#include "sheet/ink/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "kernels/ink.h"
#include "sheet/ink/wash.h"

enum {
    POOL_COLUMNS = 32,   // blocks
    MOST_SLOTS = 3072,   // 25 MB
    MOST_UNCOVERED = 8,  // earlier strokes that one undo looks at, to bound its cost
    SLOTS_PER_BLOCK = 4, // on a sheet too small to need them all
};

// What a slot holds.
enum {
    NOTHING,
    UNDER_STROKE, // what lay under a stroke that is on the sheet
    UNDER_UNDONE, // the same, of a stroke that has been undone
    UNDONE_STROKE // the stroke itself, for a redo
};

enum rule { RESTORE_OWN, RESTORE_NEARBY, RESTORE_AGAIN }; // as in history.glsl

void history_init(struct ink_history *history, struct ink_batch *batch)
{
    const struct ink_medium *medium = batch->medium;
    int columns = (medium->width + HISTORY_BLOCK - 1) / HISTORY_BLOCK;
    int rows = (medium->height + HISTORY_BLOCK - 1) / HISTORY_BLOCK;
    int wanted = SLOTS_PER_BLOCK * columns * rows;
    int pool_rows = wanted < MOST_SLOTS ? wanted / POOL_COLUMNS + 1 : MOST_SLOTS / POOL_COLUMNS;
    *history =
        (struct ink_history){.batch = batch,
                             .pool_bounds = {0, 0, POOL_COLUMNS * HISTORY_BLOCK, pool_rows * HISTORY_BLOCK},
                             .capacity = (uint32_t)pool_rows * POOL_COLUMNS,
                             .columns = columns,
                             .rows = rows};
    for (int field = 0; field < INK_PIXEL_FIELDS; field++)
        history->pool[field] =
            compute_field_create(medium->compute, history->pool_bounds.x1, history->pool_bounds.y1);
    history->slots = memory_new(history->capacity, sizeof *history->slots);
    history->older = memory_new(history->capacity, sizeof *history->older);
    history->newest = memory_new((size_t)columns * (size_t)rows, sizeof *history->newest);
    history->saves = history->capacity;
    batch->pool = history->pool;
}

void history_destroy(struct ink_history *history)
{
    for (int field = 0; field < INK_PIXEL_FIELDS; field++)
        compute_field_destroy(history->pool[field]);
    free(history->slots);
    free(history->older);
    free(history->newest);
}

// ---- Slots

static struct compute_box block_box(uint32_t block, int columns)
{
    int x = (int)block % columns * HISTORY_BLOCK;
    int y = (int)block / columns * HISTORY_BLOCK;
    return (struct compute_box){x, y, x + HISTORY_BLOCK, y + HISTORY_BLOCK};
}

// Age 0 is the newest.
static struct history_slot *slot_of_age(const struct ink_history *history, uint32_t age)
{
    return &history->slots[(history->next + history->capacity - 1 - age) % history->capacity];
}

static bool belongs(const struct history_slot *slot, struct ink_author author, uint32_t holds)
{
    return slot->holds == holds && slot->author.stroke == author.stroke && slot->author.who == author.who;
}

// Enters the slot `next` in its block's chain, and moves on.
static void link_next(struct ink_history *history)
{
    uint64_t *newest = &history->newest[history->slots[history->next].block];
    history->older[history->next] = *newest;
    *newest = ++history->saves;
    history->next = (history->next + 1) % history->capacity;
}

static void fill_next(struct ink_history *history, struct history_slot slot)
{
    struct compute_box place = block_box(history->next, POOL_COLUMNS);
    batch_save(history->batch, slot.author.stroke, block_box(slot.block, history->columns), place.x0,
               place.y0);
    history->slots[history->next] = slot;
    link_next(history);
}

void history_save(struct ink_history *history, struct ink_author author, int column, int row, bool first,
                  uint32_t tick)
{
    uint32_t block = (uint32_t)(row * history->columns + column);
    for (uint64_t link = history->newest[block]; history->saves - link < history->capacity;) {
        const struct history_slot *slot = slot_of_age(history, (uint32_t)(history->saves - link));
        if (belongs(slot, author, UNDER_STROKE))
            return;
        link = history->older[slot - history->slots];
    }
    fill_next(history, (struct history_slot){author, UNDER_STROKE, block, tick, first, false});
}

static void relabel(struct ink_history *history, struct ink_author author, uint32_t from, uint32_t to)
{
    for (uint32_t i = 0; i < history->capacity; i++)
        if (belongs(&history->slots[i], author, from))
            history->slots[i].holds = to;
}

// ---- Putting pixels back

static void restore(struct ink_history *history, struct ink_author author, uint32_t holds, enum rule rule,
                    uint32_t tick)
{
    struct ink_medium *medium = history->batch->medium;
    struct compute_field **f = medium->fields;
    struct compute_stamp *stamps = memory_new(history->capacity, sizeof *stamps);
    float evaporation = wash_evaporation(&medium->settings);
    size_t count = 0;
    for (uint32_t age = 0; age < history->capacity; age++) {
        const struct history_slot *slot = slot_of_age(history, age);
        if (!belongs(slot, author, holds))
            continue;
        struct compute_box box = block_box(slot->block, history->columns);
        struct compute_box place = block_box((uint32_t)(slot - history->slots), POOL_COLUMNS);
        float evaporated = evaporation * (slot->fixed ? (float)UINT32_MAX : (float)(tick - slot->tick));
        stamps[count++] =
            (struct compute_stamp){box,
                                   {(float)(place.x0 - box.x0), (float)(place.y0 - box.y0),
                                    (float)author.stroke, (float)rule, evaporated, (float)slot->fixed}};
        medium_touch(medium, box);
    }
    batch_flush(history->batch);
    const struct compute_pass pass = {
        &ink_kernels.restore, {INK_PIXEL(history->pool), f[INK_PAPER]}, {INK_PIXEL(f)}, {0}};
    compute_stamp(medium->compute, &pass, stamps, count);

    for (size_t i = 0; i < count; i++) {
        struct compute_box box = stamps[i].box;
        stamps[i].box =
            (struct compute_box){box.x0 / INK_CELL, box.y0 / INK_CELL, box.x1 / INK_CELL, box.y1 / INK_CELL};
    }
    const struct compute_pass becalm = {&ink_kernels.becalm, .targets = {f[INK_U], f[INK_V], f[INK_STIR]}};
    if (rule == RESTORE_NEARBY)
        compute_stamp(medium->compute, &becalm, stamps, count);
    free(stamps);
}

void history_cancel(struct ink_history *history, struct ink_author author, bool nearby, uint32_t tick)
{
    restore(history, author, UNDER_STROKE, nearby ? RESTORE_NEARBY : RESTORE_OWN, tick);
    relabel(history, author, UNDER_STROKE, NOTHING);
}

// The age of the first slot of the painter's newest stroke that is held in this way, or -1.
static int find_newest(const struct ink_history *history, uint32_t who, uint32_t holds)
{
    for (uint32_t age = 0; age < history->capacity; age++) {
        const struct history_slot *slot = slot_of_age(history, age);
        if (slot->holds == holds && slot->author.who == who && slot->first)
            return (int)age;
    }
    return -1;
}

// Saves the blocks of a stroke as they are now, unless that would push out what lay under it.
static void keep_for_redo(struct ink_history *history, uint32_t first_age, uint32_t tick)
{
    struct ink_author author = slot_of_age(history, first_age)->author;
    uint32_t count = 0;
    for (uint32_t age = 0; age <= first_age; age++)
        count += belongs(slot_of_age(history, age), author, UNDER_STROKE);
    if (first_age + count >= history->capacity)
        return;
    batch_flush(history->batch);
    uint32_t added = 0;
    for (uint32_t age = 0; age <= first_age; age++) {
        const struct history_slot *slot = slot_of_age(history, age + added);
        if (belongs(slot, author, UNDER_STROKE))
            fill_next(history,
                      (struct history_slot){author, UNDONE_STROKE, slot->block, tick, added++ == 0, false});
    }
}

// What lay under a stroke may be part of an earlier one that has been undone meanwhile. Takes that away too.
static void undo_uncovered(struct ink_history *history, uint32_t first_age, uint32_t tick)
{
    int budget = MOST_UNCOVERED;
    for (uint32_t age = first_age + 1; age < history->capacity && budget > 0; age++) {
        const struct history_slot *slot = slot_of_age(history, age);
        if (slot->holds == UNDER_UNDONE && slot->first) {
            restore(history, slot->author, UNDER_UNDONE, RESTORE_OWN, tick);
            budget--;
        }
    }
}

void history_undo(struct ink_history *history, uint32_t who, uint32_t tick)
{
    int age = find_newest(history, who, UNDER_STROKE);
    if (age < 0)
        return;
    struct ink_author author = slot_of_age(history, (uint32_t)age)->author;
    uint64_t saves = history->saves;
    keep_for_redo(history, (uint32_t)age, tick);
    restore(history, author, UNDER_STROKE, RESTORE_OWN, tick);
    relabel(history, author, UNDER_STROKE, UNDER_UNDONE);
    undo_uncovered(history, (uint32_t)age + (uint32_t)(history->saves - saves), tick);
}

void history_redo(struct ink_history *history, uint32_t who, uint32_t tick)
{
    int age = find_newest(history, who, UNDONE_STROKE);
    if (age < 0)
        return;
    struct ink_author author = slot_of_age(history, (uint32_t)age)->author;
    restore(history, author, UNDONE_STROKE, RESTORE_AGAIN, tick);
    relabel(history, author, UNDONE_STROKE, NOTHING);
    relabel(history, author, UNDER_UNDONE, UNDER_STROKE);
}

void history_commit(struct ink_history *history, uint32_t who)
{
    for (struct history_slot *slot = history->slots; slot < history->slots + history->capacity; slot++)
        if (slot->author.who == who && slot->holds == UNDONE_STROKE)
            slot->holds = NOTHING;
}

// ---- The whole pool

void history_note_fix(struct ink_history *history)
{
    for (uint32_t i = 0; i < history->capacity; i++)
        history->slots[i].fixed = history->slots[i].holds != NOTHING;
}

void history_clear(struct ink_history *history)
{
    for (int field = 0; field < INK_PIXEL_FIELDS; field++)
        compute_field_clear(history->pool[field]);
    memset(history->slots, 0, history->capacity * sizeof *history->slots);
    history->next = 0;
    history->saves += history->capacity; // every link is now stale
}

bool history_resume(struct ink_history *history)
{
    if (history->next >= history->capacity)
        return false;
    history->saves += history->capacity;
    for (uint32_t i = 0; i < history->capacity; i++) {
        const struct history_slot *slot = &history->slots[history->next];
        if (slot->block >= (uint32_t)(history->columns * history->rows) || slot->fixed > 1)
            return false;
        link_next(history);
    }
    return true;
}
