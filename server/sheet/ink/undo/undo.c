#include "sheet/ink/undo/undo.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "compute/box.h"

enum {
    MAX_OPEN_BLOCKS = 1 << 17, // four times a 1920x1080 sheet
    SPARE_BLOCKS = 256,        // a stroke may save each block twice on average, and this many besides
    MAX_UNCOVERED = 8,         // earlier strokes that one undo looks at, to bound its cost
};

static bool is_any(const struct undo_entry_info *info)
{
    (void)info;
    return true;
}

void undo_init(struct ink_undo *undo, struct stamp_batch *batch)
{
    staging_init(&undo->staging, batch);
    undo_entries_init(&undo->entries, &undo->staging);
    undo->last_strokes = memory_new(undo_block_count(undo), sizeof *undo->last_strokes);
}

void undo_destroy(struct ink_undo *undo)
{
    undo_entries_remove_if(&undo->entries, is_any);
    staging_destroy(&undo->staging);
    free(undo->last_strokes);
}

struct undo_task {
    struct ink_undo *undo;
    struct undo_entry *entry;
    enum entry_list list;
    struct stroke_id id;
    uint32_t tick;
    uint32_t done;       // blocks
    const uint8_t *next; // of those in a list
};

#define ADD_TASK(undo, function, ...) \
    TASKS_ADD(staging_tasks(&(undo)->staging), function, struct undo_task, .undo = (undo), __VA_ARGS__)

static bool forget_last_strokes(struct ink_tasks *tasks, void *arguments)
{
    (void)tasks;
    const struct undo_task *task = arguments;
    const struct block_list *list = &task->entry->lists[task->list];
    const uint8_t *packed_block = list->packed.bytes;
    for (uint32_t i = 0; i < list->count; i++, packed_block = block_next(packed_block))
        task->undo->last_strokes[block_header(packed_block).block] = 0;
    return true;
}

static void restore(struct ink_undo *undo, struct undo_entry *entry, enum entry_list list,
                    enum restore_rule rule, uint32_t tick)
{
    staging_restore(&undo->staging, &entry->lists[list], rule, entry->info.id.serial, tick);
    ADD_TASK(undo, forget_last_strokes, .entry = entry, .list = list);
}

// What lay under a stroke may be part of another that has been undone meanwhile. That goes too.
static void remove_stroke(struct ink_undo *undo, struct undo_entry *entry, uint32_t tick)
{
    restore(undo, entry, LIST_UNDER, RESTORE_OWN, tick);
    for (int i = undo->entries.count - 1, left = MAX_UNCOVERED; i >= 0 && left > 0; i--) {
        struct undo_entry *other = undo->entries.all[i];
        const struct undo_entry_info *info = &other->info;
        bool gone = info->status == ENTRY_UNDONE || info->status == ENTRY_ABANDONED;
        bool own_and_later = info->id.who == entry->info.id.who && info->id.serial >= entry->info.id.serial;
        if (gone && !own_and_later && !info->cleared &&
            !box_is_empty(box_intersection(info->bounds, entry->info.bounds))) {
            restore(undo, other, LIST_UNDER, RESTORE_OWN, tick);
            left--;
        }
    }
}

static void set_status(struct undo_entry *entry, enum entry_status status, uint32_t tick)
{
    entry->info.status = status;
    entry->info.tick = tick;
}

// ---- Open strokes

static bool begin_stroke(struct ink_tasks *tasks, void *arguments)
{
    (void)tasks;
    const struct undo_task *task = arguments;
    struct undo_entries *entries = &task->undo->entries;
    if (!undo_entries_can_make_room(entries))
        return false;
    undo_entries_make_room(entries, task->tick);
    struct undo_entry *entry =
        undo_entries_add(entries, (struct undo_entry_info){task->id, ENTRY_OPEN, .tick = task->tick});
    entry->saved_in = memory_new(undo_block_count(task->undo), 1);
    return true;
}

void undo_begin_stroke(struct ink_undo *undo, struct stroke_id id, uint32_t tick)
{
    ADD_TASK(undo, begin_stroke, .id = id, .tick = tick);
}

struct undo_entry *undo_open_entry(const struct ink_undo *undo, uint32_t who)
{
    return undo_entries_newest(&undo->entries, who, ENTRY_OPEN);
}

static void note_saved(struct ink_undo *undo, struct undo_entry *entry, enum entry_list list, uint32_t block)
{
    entry->saved_under += list == LIST_UNDER && !(entry->saved_in[block] & 1 << list);
    entry->saved_in[block] |= 1 << list;
    undo->open_blocks++;
}

void undo_save_block(struct ink_undo *undo, struct undo_entry *entry, enum entry_list list, uint32_t block,
                     uint32_t tick)
{
    bool saved_in = entry->saved_in[block] & 1 << list, outdated = false;
    if (list == LIST_UNDER) {
        // If another stroke has been here since, an undo must put back that one's paint as well.
        outdated = undo->last_strokes[block] != entry->info.id.serial &&
                   entry->lists[list].count < 2 * entry->saved_under + SPARE_BLOCKS;
        undo->last_strokes[block] = entry->info.id.serial;
        undo->painted = true;
    }
    if (saved_in && !outdated)
        return;
    if (undo->open_blocks >= MAX_OPEN_BLOCKS) {
        entry->info.partial |= list == LIST_UNDER && !saved_in;
        return;
    }
    struct compute_box box = staging_block_box(&undo->staging, block), *bounds = &entry->info.bounds;
    if (list == LIST_UNDER)
        *bounds = box_is_empty(*bounds) ? box : box_hull(*bounds, box);
    bool untouched = !(entry->saved_in[block] & 1 << LIST_UNDER) && !entry->info.partial;
    staging_save(&undo->staging, &entry->lists[list], block, untouched ? entry->info.id.serial : 0, tick);
    note_saved(undo, entry, list, block);
}

static void close_entry(struct ink_undo *undo, struct undo_entry *entry)
{
    undo->open_blocks -= entry->lists[LIST_UNDER].count + entry->lists[LIST_AROUND].count;
    staging_discard(&undo->staging, &entry->lists[LIST_AROUND]);
    free(entry->saved_in);
    entry->saved_in = NULL;
    entry->saved_under = 0;
}

void undo_commit_stroke(struct ink_undo *undo, uint32_t who, uint32_t tick)
{
    struct undo_entries *entries = &undo->entries;
    struct undo_entry *entry = undo_open_entry(undo, who);
    close_entry(undo, entry);
    if (entry->lists[LIST_UNDER].count == 0 && !entry->info.partial) { // it never came near the sheet
        undo_entries_remove(entries, entry);
        return;
    }
    for (struct undo_entry *undone; (undone = undo_entries_newest(entries, who, ENTRY_UNDONE));) {
        set_status(undone, ENTRY_ABANDONED, tick);
        staging_discard(&undo->staging, &undone->lists[LIST_REDO]);
    }
    set_status(entry, ENTRY_DONE, tick);
    undo_entries_limit(entries, who, entry->info.partial ? 0 : UNDO_DEPTH);
}

static bool drop_open_entry(struct ink_tasks *tasks, void *arguments)
{
    (void)tasks;
    const struct undo_task *task = arguments;
    close_entry(task->undo, task->entry);
    undo_entries_remove(&task->undo->entries, task->entry);
    return true;
}

void undo_cancel_stroke(struct ink_undo *undo, uint32_t who, bool nearby, uint32_t tick)
{
    struct undo_entry *entry = undo_open_entry(undo, who);
    remove_stroke(undo, entry, tick);
    if (nearby)
        restore(undo, entry, LIST_AROUND, RESTORE_NEARBY, tick);
    ADD_TASK(undo, drop_open_entry, .entry = entry);
}

// ---- Undo and redo

static bool save_for_redo(struct ink_tasks *tasks, void *arguments)
{
    struct undo_task *task = arguments;
    struct undo_staging *staging = &task->undo->staging;
    const struct block_list *under = &task->entry->lists[LIST_UNDER];
    if (!staging_has_arrived(staging, under))
        return false;
    if (!tasks->scratch) {
        tasks->scratch = memory_new(undo_block_count(task->undo), sizeof(bool));
        task->next = under->packed.bytes;
    }
    bool *kept = tasks->scratch;
    for (; task->done < under->count && staging_may_save(staging); task->done++) {
        uint32_t block = block_header(task->next).block;
        if (!kept[block])
            staging_save(staging, &task->entry->lists[LIST_REDO], block, 0, task->tick);
        kept[block] = true;
        task->next = block_next(task->next);
    }
    return task->done == under->count;
}

static bool discard_redo(struct ink_tasks *tasks, void *arguments)
{
    (void)tasks;
    const struct undo_task *task = arguments;
    staging_discard(&task->undo->staging, &task->entry->lists[LIST_REDO]);
    return true;
}

void undo_step_back(struct ink_undo *undo, uint32_t who, uint32_t tick)
{
    struct undo_entry *entry = undo_entries_newest(&undo->entries, who, ENTRY_DONE);
    if (entry) {
        ADD_TASK(undo, save_for_redo, .entry = entry, .tick = tick);
        remove_stroke(undo, entry, tick);
        set_status(entry, ENTRY_UNDONE, tick);
    } else if (undo_entries_newest(&undo->entries, who, ENTRY_CLEAR)) {
        undo_unclear(undo, tick);
    }
}

void undo_step_forward(struct ink_undo *undo, uint32_t who, uint32_t tick)
{
    struct undo_entry *entry = undo_entries_oldest(&undo->entries, who, ENTRY_UNDONE);
    if (!entry)
        return;
    restore(undo, entry, LIST_REDO, RESTORE_AGAIN, tick);
    ADD_TASK(undo, discard_redo, .entry = entry);
    set_status(entry, ENTRY_DONE, tick);
}

static bool has_ended(const struct undo_entry_info *info)
{
    return info->status != ENTRY_OPEN;
}

void undo_seal(struct ink_undo *undo)
{
    undo_entries_remove_if(&undo->entries, has_ended);
}

// ---- Clearing

static bool is_of_last_clear(const struct undo_entry_info *info)
{
    return info->cleared || info->status == ENTRY_CLEAR;
}

static bool has_ended_since_clear(const struct undo_entry_info *info)
{
    return !info->cleared && has_ended(info);
}

static const struct undo_entry *last_clear(const struct ink_undo *undo)
{
    for (int i = 0; i < undo->entries.count; i++)
        if (undo->entries.all[i]->info.status == ENTRY_CLEAR)
            return undo->entries.all[i];
    return NULL;
}

// The whole sheet changes. Open strokes start saving their blocks again, and ended strokes are marked as
// cleared, or unmarked.
static void reset_for_whole_sheet(struct ink_undo *undo, bool clearing)
{
    for (int i = 0; i < undo->entries.count; i++) {
        struct undo_entry *entry = undo->entries.all[i];
        if (entry->info.status != ENTRY_OPEN) {
            entry->info.cleared = clearing;
            continue;
        }
        close_entry(undo, entry);
        staging_discard(&undo->staging, &entry->lists[LIST_UNDER]);
        entry->info = (struct undo_entry_info){entry->info.id, ENTRY_OPEN, .tick = entry->info.tick};
        entry->saved_in = memory_new(undo_block_count(undo), 1);
    }
    memset(undo->last_strokes, 0, undo_block_count(undo) * sizeof *undo->last_strokes);
    undo->painted = !clearing;
}

static bool save_sheet(struct ink_tasks *tasks, void *arguments)
{
    (void)tasks;
    struct undo_task *task = arguments;
    struct undo_staging *staging = &task->undo->staging;
    struct undo_entries *entries = &task->undo->entries;
    if (!task->entry) {
        if (!undo_entries_can_make_room(entries))
            return false;
        undo_entries_make_room(entries, task->tick);
        task->entry =
            undo_entries_add(entries, (struct undo_entry_info){task->id, ENTRY_CLEAR, .tick = task->tick});
    }
    for (; task->done < undo_block_count(task->undo); task->done++) {
        if (!staging_may_save(staging))
            return false;
        staging_save(staging, &task->entry->lists[LIST_UNDER], task->done, 0, task->tick);
    }
    staging_send(staging);
    return true;
}

void undo_before_clear(struct ink_undo *undo, uint32_t who, uint32_t tick)
{
    if (!undo->painted) // a second press must not lose the picture
        return;
    undo_entries_remove_if(&undo->entries, is_of_last_clear);
    reset_for_whole_sheet(undo, true);
    ADD_TASK(undo, save_sheet, .id = {who, 0}, .tick = tick);
}

bool undo_can_unclear(const struct ink_undo *undo)
{
    return last_clear(undo) != NULL;
}

// Undoing a later stroke would now cut a hole of clean paper in the picture.
static bool forget_since_clear(struct ink_tasks *tasks, void *arguments)
{
    (void)tasks;
    struct ink_undo *undo = ((struct undo_task *)arguments)->undo;
    undo_entries_remove_if(&undo->entries, has_ended_since_clear);
    reset_for_whole_sheet(undo, false);
    return true;
}

void undo_unclear(struct ink_undo *undo, uint32_t tick)
{
    const struct undo_entry *clear = last_clear(undo);
    if (!clear)
        return;
    staging_restore(&undo->staging, &clear->lists[LIST_UNDER], RESTORE_BENEATH, clear->info.id.serial, tick);
    ADD_TASK(undo, forget_since_clear, .tick = tick);
}

void undo_after_load(struct ink_undo *undo)
{
    for (int i = 0; i < undo->entries.count; i++) {
        struct undo_entry *entry = undo->entries.all[i];
        if (entry->info.status != ENTRY_OPEN)
            continue;
        entry->saved_in = memory_new(undo_block_count(undo), 1);
        for (enum entry_list list = LIST_UNDER; list <= LIST_AROUND; list++) {
            const uint8_t *packed_block = entry->lists[list].packed.bytes;
            for (uint32_t k = 0; k < entry->lists[list].count; k++, packed_block = block_next(packed_block))
                note_saved(undo, entry, list, block_header(packed_block).block);
        }
    }
}
