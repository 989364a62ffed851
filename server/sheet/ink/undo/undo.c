#include "sheet/ink/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "compute/box.h"

enum {
    MOST_OPEN_PATCHES = 1 << 17, // four times a 1920x1080 sheet
    SPARE_PATCHES = 256,         // a stroke may save each block twice on average, and this many besides
    MOST_UNCOVERED = 8,          // earlier strokes that one undo looks at, to bound its cost
};

static bool is_any(const struct deed_record *record)
{
    (void)record;
    return true;
}

void history_init(struct ink_history *history, struct ink_batch *batch)
{
    shelf_init(&history->shelf, batch);
    deeds_init(&history->deeds, &history->shelf);
    history->visitors = memory_new(history_block_count(history), sizeof *history->visitors);
}

void history_destroy(struct ink_history *history)
{
    deeds_remove_if(&history->deeds, is_any);
    shelf_destroy(&history->shelf);
    free(history->visitors);
}

// The blocks that a layer has patches of, repeats included. The caller frees them.
static uint32_t *blocks_of(struct ink_history *history, const struct ink_patches *layer)
{
    shelf_await(&history->shelf, layer);
    const uint8_t **patches = patches_list(layer);
    uint32_t *blocks = memory_new(layer->count + 1, sizeof *blocks);
    for (uint32_t i = 0; i < layer->count; i++)
        blocks[i] = patch_label(patches[i]).block;
    free(patches);
    return blocks;
}

static void restore(struct ink_history *history, const struct ink_deed *deed, enum deed_layer layer,
                    enum shelf_rule rule, uint32_t tick)
{
    shelf_restore(&history->shelf, &deed->layers[layer], rule, deed->record.author.stroke, tick);
    uint32_t *blocks = blocks_of(history, &deed->layers[layer]);
    for (uint32_t i = 0; i < deed->layers[layer].count; i++)
        history->visitors[blocks[i]] = 0;
    free(blocks);
}

// What lay under a stroke may be part of another that has been undone meanwhile. That goes too.
static void take_away(struct ink_history *history, const struct ink_deed *deed, uint32_t tick)
{
    restore(history, deed, DEED_UNDER, RESTORE_OWN, tick);
    for (int i = history->deeds.count - 1, left = MOST_UNCOVERED; i >= 0 && left > 0; i--) {
        const struct ink_deed *other = history->deeds.all[i];
        const struct deed_record *record = &other->record;
        bool gone = record->standing == DEED_UNDONE || record->standing == DEED_ABANDONED;
        bool own_and_later = record->author.who == deed->record.author.who &&
                             record->author.stroke >= deed->record.author.stroke;
        if (gone && !own_and_later && !record->cleared &&
            !box_is_empty(box_intersection(record->bounds, deed->record.bounds))) {
            restore(history, other, DEED_UNDER, RESTORE_OWN, tick);
            left--;
        }
    }
}

static void set_standing(struct ink_deed *deed, enum deed_standing standing, uint32_t tick)
{
    deed->record.standing = standing;
    deed->record.tick = tick;
}

// ---- Strokes under way

void history_begin(struct ink_history *history, struct ink_author author, uint32_t tick)
{
    deeds_make_room(&history->deeds, tick);
    struct ink_deed *deed = deeds_add(&history->deeds, (struct deed_record){author, DEED_OPEN, .tick = tick});
    deed->held = memory_new(history_block_count(history), 1);
}

struct ink_deed *history_open_deed(const struct ink_history *history, uint32_t who)
{
    return deeds_newest(&history->deeds, who, DEED_OPEN);
}

static void note_held(struct ink_history *history, struct ink_deed *deed, enum deed_layer layer,
                      uint32_t block)
{
    deed->held_under += layer == DEED_UNDER && !(deed->held[block] & 1 << layer);
    deed->held[block] |= 1 << layer;
    history->open_patches++;
}

void history_save(struct ink_history *history, struct ink_deed *deed, enum deed_layer layer, uint32_t block,
                  uint32_t tick)
{
    bool held = deed->held[block] & 1 << layer, outdated = false;
    if (layer == DEED_UNDER) {
        // If another stroke has been here since, an undo must put back that one's paint as well.
        outdated = history->visitors[block] != deed->record.author.stroke &&
                   deed->layers[layer].count < 2 * deed->held_under + SPARE_PATCHES;
        history->visitors[block] = deed->record.author.stroke;
        history->painted = true;
    }
    if (held && !outdated)
        return;
    if (history->open_patches >= MOST_OPEN_PATCHES) {
        deed->record.partial |= layer == DEED_UNDER && !held;
        return;
    }
    struct compute_box box = shelf_block_box(&history->shelf, block), *bounds = &deed->record.bounds;
    if (layer == DEED_UNDER)
        *bounds = box_is_empty(*bounds) ? box : box_hull(*bounds, box);
    bool untouched = !(deed->held[block] & 1 << DEED_UNDER) && !deed->record.partial;
    shelf_save(&history->shelf, &deed->layers[layer], block, untouched ? deed->record.author.stroke : 0,
               tick);
    note_held(history, deed, layer, block);
}

static void close_deed(struct ink_history *history, struct ink_deed *deed)
{
    history->open_patches -= deed->layers[DEED_UNDER].count + deed->layers[DEED_AROUND].count;
    shelf_discard(&history->shelf, &deed->layers[DEED_AROUND]);
    free(deed->held);
    deed->held = NULL;
    deed->held_under = 0;
}

void history_commit(struct ink_history *history, uint32_t who, uint32_t tick)
{
    struct ink_deeds *deeds = &history->deeds;
    struct ink_deed *deed = history_open_deed(history, who);
    close_deed(history, deed);
    if (deed->layers[DEED_UNDER].count == 0 && !deed->record.partial) { // it never came near the sheet
        deeds_remove(deeds, deed);
        return;
    }
    for (struct ink_deed *undone; (undone = deeds_newest(deeds, who, DEED_UNDONE));) {
        set_standing(undone, DEED_ABANDONED, tick);
        shelf_discard(&history->shelf, &undone->layers[DEED_ITSELF]);
    }
    set_standing(deed, DEED_DONE, tick);
    deeds_limit(deeds, who, deed->record.partial ? 0 : DEEDS_EACH);
}

void history_cancel(struct ink_history *history, uint32_t who, bool nearby, uint32_t tick)
{
    struct ink_deed *deed = history_open_deed(history, who);
    take_away(history, deed, tick);
    if (nearby)
        restore(history, deed, DEED_AROUND, RESTORE_NEARBY, tick);
    close_deed(history, deed);
    deeds_remove(&history->deeds, deed);
}

// ---- Undo and redo

static void keep_for_redo(struct ink_history *history, struct ink_deed *deed, uint32_t tick)
{
    uint32_t *blocks = blocks_of(history, &deed->layers[DEED_UNDER]);
    bool *kept = memory_new(history_block_count(history), sizeof *kept);
    for (uint32_t i = 0; i < deed->layers[DEED_UNDER].count; i++) {
        if (!kept[blocks[i]])
            shelf_save(&history->shelf, &deed->layers[DEED_ITSELF], blocks[i], 0, tick);
        kept[blocks[i]] = true;
    }
    free(kept);
    free(blocks);
}

void history_undo(struct ink_history *history, uint32_t who, uint32_t tick)
{
    struct ink_deed *deed = deeds_newest(&history->deeds, who, DEED_DONE);
    if (deed) {
        keep_for_redo(history, deed, tick);
        take_away(history, deed, tick);
        set_standing(deed, DEED_UNDONE, tick);
    } else if (deeds_newest(&history->deeds, who, DEED_CLEAR)) {
        history_unclear(history, tick);
    }
}

void history_redo(struct ink_history *history, uint32_t who, uint32_t tick)
{
    struct ink_deed *deed = deeds_oldest(&history->deeds, who, DEED_UNDONE);
    if (!deed)
        return;
    restore(history, deed, DEED_ITSELF, RESTORE_AGAIN, tick);
    shelf_discard(&history->shelf, &deed->layers[DEED_ITSELF]);
    set_standing(deed, DEED_DONE, tick);
}

static bool has_ended(const struct deed_record *record)
{
    return record->standing != DEED_OPEN;
}

void history_seal(struct ink_history *history)
{
    deeds_remove_if(&history->deeds, has_ended);
}

// ---- Clearing

static bool is_of_last_clear(const struct deed_record *record)
{
    return record->cleared || record->standing == DEED_CLEAR;
}

static bool has_ended_since_clear(const struct deed_record *record)
{
    return !record->cleared && has_ended(record);
}

static const struct ink_deed *last_clear(const struct ink_history *history)
{
    for (int i = 0; i < history->deeds.count; i++)
        if (history->deeds.all[i]->record.standing == DEED_CLEAR)
            return history->deeds.all[i];
    return NULL;
}

// The whole sheet changes. Strokes under way start saving afresh, and those that have ended go out of reach
// or come back.
static void turn_page(struct ink_history *history, bool clearing)
{
    for (int i = 0; i < history->deeds.count; i++) {
        struct ink_deed *deed = history->deeds.all[i];
        if (deed->record.standing != DEED_OPEN) {
            deed->record.cleared = clearing;
            continue;
        }
        close_deed(history, deed);
        shelf_discard(&history->shelf, &deed->layers[DEED_UNDER]);
        deed->record = (struct deed_record){deed->record.author, DEED_OPEN, .tick = deed->record.tick};
        deed->held = memory_new(history_block_count(history), 1);
    }
    memset(history->visitors, 0, history_block_count(history) * sizeof *history->visitors);
    history->painted = !clearing;
}

void history_note_clear(struct ink_history *history, uint32_t who, uint32_t tick)
{
    if (!history->painted) // a second press must not lose the picture
        return;
    deeds_remove_if(&history->deeds, is_of_last_clear);
    turn_page(history, true);
    deeds_make_room(&history->deeds, tick);
    struct ink_deed *deed =
        deeds_add(&history->deeds, (struct deed_record){{who, 0}, DEED_CLEAR, .tick = tick});
    for (uint32_t block = 0; block < history_block_count(history); block++)
        shelf_save(&history->shelf, &deed->layers[DEED_UNDER], block, 0, tick);
    shelf_send(&history->shelf);
}

bool history_can_unclear(const struct ink_history *history)
{
    return last_clear(history) != NULL;
}

void history_unclear(struct ink_history *history, uint32_t tick)
{
    const struct ink_deed *clear = last_clear(history);
    if (!clear)
        return;
    restore(history, clear, DEED_UNDER, RESTORE_BENEATH, tick);
    // Undoing a later stroke would now cut a hole of clean paper in the picture.
    deeds_remove_if(&history->deeds, has_ended_since_clear);
    turn_page(history, false);
}

void history_resume(struct ink_history *history)
{
    for (int i = 0; i < history->deeds.count; i++) {
        struct ink_deed *deed = history->deeds.all[i];
        if (deed->record.standing != DEED_OPEN)
            continue;
        deed->held = memory_new(history_block_count(history), 1);
        for (enum deed_layer layer = DEED_UNDER; layer <= DEED_AROUND; layer++) {
            uint32_t *blocks = blocks_of(history, &deed->layers[layer]);
            for (uint32_t k = 0; k < deed->layers[layer].count; k++)
                note_held(history, deed, layer, blocks[k]);
            free(blocks);
        }
    }
}
