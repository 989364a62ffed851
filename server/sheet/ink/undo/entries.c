#include "sheet/ink/undo/entries.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    BYTES_PER_PIXEL = 28,
    MIN_BUDGET = 4 << 20,
    MAX_BUDGET = 64 << 20,
    IDLE_TICKS = 5 * 60 * 60, // a painter who is idle for this long has probably closed the page
};

void undo_entries_init(struct undo_entries *entries, struct undo_staging *staging)
{
    const struct ink_canvas *canvas = staging->batch->canvas;
    size_t bytes = BYTES_PER_PIXEL * (size_t)canvas->width * (size_t)canvas->height;
    entries->staging = staging;
    entries->budget = bytes < MIN_BUDGET ? MIN_BUDGET : bytes > MAX_BUDGET ? MAX_BUDGET : bytes;
}

struct undo_entry *undo_entries_add(struct undo_entries *entries, struct undo_entry_info info)
{
    assert(entries->count < UNDO_MAX_ENTRIES);
    struct undo_entry *entry = memory_new(1, sizeof *entry);
    entry->info = info;
    return entries->all[entries->count++] = entry;
}

void undo_entries_remove(struct undo_entries *entries, struct undo_entry *entry)
{
    assert(entry);
    int at = --entries->count;
    for (struct undo_entry *moved = NULL; moved != entry; at--) { // closes the gap from the newest down
        struct undo_entry *next = entries->all[at];
        entries->all[at] = moved;
        moved = next;
    }
    for (int list = 0; list < LIST_COUNT; list++)
        staging_discard(entries->staging, &entry->lists[list]);
    free(entry->saved_in);
    free(entry);
}

void undo_entries_remove_if(struct undo_entries *entries, bool (*test)(const struct undo_entry_info *info))
{
    for (int i = entries->count - 1; i >= 0; i--)
        if (test(&entries->all[i]->info))
            undo_entries_remove(entries, entries->all[i]);
}

static bool matches(const struct undo_entry *entry, uint32_t who, enum entry_status status)
{
    return entry->info.id.who == who && entry->info.status == status && !entry->info.cleared;
}

struct undo_entry *undo_entries_newest(const struct undo_entries *entries, uint32_t who,
                                       enum entry_status status)
{
    for (int i = entries->count - 1; i >= 0; i--)
        if (matches(entries->all[i], who, status))
            return entries->all[i];
    return NULL;
}

struct undo_entry *undo_entries_oldest(const struct undo_entries *entries, uint32_t who,
                                       enum entry_status status)
{
    for (int i = 0; i < entries->count; i++)
        if (matches(entries->all[i], who, status))
            return entries->all[i];
    return NULL;
}

void undo_entries_limit(struct undo_entries *entries, uint32_t who, int most)
{
    int seen = 0;
    for (int i = entries->count - 1; i >= 0; i--) {
        struct undo_entry *entry = entries->all[i];
        bool done = matches(entry, who, ENTRY_DONE);
        seen += done;
        if (seen > most && (done || matches(entry, who, ENTRY_ABANDONED)))
            undo_entries_remove(entries, entry);
    }
}

// ---- Eviction

// The memory that one painter's entries use. Those that the last clear removed are counted separately.
struct usage {
    uint32_t who, cleared;
    uint32_t last_tick;
    size_t bytes;
    struct undo_entry *next_evicted;
};

static bool is_evictable(const struct undo_entry *entry)
{
    return entry->info.status != ENTRY_OPEN && entry->info.status != ENTRY_CLEAR;
}

static size_t bytes_of(const struct undo_entries *entries, struct undo_entry *entry)
{
    size_t bytes = 0;
    for (struct block_list *list = entry->lists; list < entry->lists + LIST_COUNT; list++) {
        staging_await(entries->staging, list);
        block_list_trim(list);
        bytes += list->packed.size;
    }
    return bytes;
}

// The most that `bytes_of` can give, without waiting for blocks to arrive.
static size_t most_bytes_of(struct undo_entry *entry)
{
    size_t bytes = 0;
    for (struct block_list *list = entry->lists; list < entry->lists + LIST_COUNT; list++) {
        block_list_trim(list);
        bytes += list->packed.size + (size_t)list->awaited * BLOCK_MAX_BYTES;
    }
    return bytes;
}

static bool may_be_over_budget(const struct undo_entries *entries)
{
    size_t most = 0;
    for (int i = 0; i < entries->count; i++)
        most += is_evictable(entries->all[i]) ? most_bytes_of(entries->all[i]) : 0;
    return most > entries->budget;
}

static bool is_over_budget(const struct undo_entries *entries)
{
    if (!may_be_over_budget(entries))
        return false;
    size_t bytes = 0;
    for (int i = 0; i < entries->count; i++)
        bytes += is_evictable(entries->all[i]) ? bytes_of(entries, entries->all[i]) : 0;
    return bytes > entries->budget;
}

// Returns how many there are.
static int sum_usages(const struct undo_entries *entries, struct usage *usages)
{
    struct usage *end = usages;
    for (int i = 0; i < entries->count; i++) {
        struct undo_entry *entry = entries->all[i];
        const struct undo_entry_info *info = &entry->info;
        if (!is_evictable(entry))
            continue;
        struct usage *usage = usages;
        while (usage < end && (usage->who != info->id.who || usage->cleared != info->cleared))
            usage++;
        if (usage == end)
            *end++ = (struct usage){info->id.who, info->cleared, .next_evicted = entry};
        if (usage->next_evicted->info.status == ENTRY_UNDONE) // strokes are redone from the oldest
            usage->next_evicted = entry;
        usage->bytes += bytes_of(entries, entry);
        usage->last_tick = info->tick > usage->last_tick ? info->tick : usage->last_tick;
    }
    return (int)(end - usages);
}

// Entries are evicted from the painter for whom this is highest.
static uint64_t eviction_rank(const struct usage *usage, uint32_t tick)
{
    uint64_t idle = tick - usage->last_tick > IDLE_TICKS;
    return (uint64_t)usage->cleared << 63 | idle << 62 | usage->bytes;
}

void undo_entries_make_room(struct undo_entries *entries, uint32_t tick)
{
    while (entries->count == UNDO_MAX_ENTRIES || is_over_budget(entries)) {
        struct usage *usages = memory_new((size_t)entries->count, sizeof *usages), *victim = usages;
        int count = sum_usages(entries, usages);
        assert(count > 0); // there are fewer open strokes than UNDO_MAX_ENTRIES
        for (int i = 1; i < count; i++)
            if (eviction_rank(&usages[i], tick) > eviction_rank(victim, tick))
                victim = &usages[i];
        undo_entries_remove(entries, victim->next_evicted);
        free(usages);
    }
}

void undo_entries_share(struct undo_entries *entries, struct undo_entries *others)
{
    for (int i = 0, from = 0; i < entries->count; i++) {
        struct undo_entry *entry = entries->all[i];
        int same = from;
        while (same < others->count && others->all[same]->info.id.serial != entry->info.id.serial)
            same++;
        if (same == others->count)
            continue;
        for (int list = 0; list < LIST_COUNT; list++)
            block_list_share(&entry->lists[list], &others->all[same]->lists[list]);
        from = same + 1;
    }
}

bool undo_entries_can_make_room(struct undo_entries *entries)
{
    if (entries->count < UNDO_MAX_ENTRIES && !may_be_over_budget(entries))
        return true;
    for (int i = 0; i < entries->count; i++)
        for (int list = 0; list < LIST_COUNT && is_evictable(entries->all[i]); list++)
            if (!staging_has_arrived(entries->staging, &entries->all[i]->lists[list]))
                return false;
    return true;
}
