#include "sheet/ink/records.h"

#include <string.h>

#include "base/memory.h"
#include "sheet/ink/grammar.h"
#include "sheet/ink/maths.h"

struct counters {
    int32_t last_serial;
    uint32_t open_count, fixes, painted;
};

// A row of the plane "deeds". Its lists lie in the plane "patches", after those of the rows before.
struct saved_entry {
    struct undo_entry_info info;
    uint32_t sizes[LIST_COUNT];
};

static size_t last_strokes_size(const struct ink_undo *undo)
{
    return undo_block_count(undo) * sizeof *undo->last_strokes;
}

// ---- Saving

static void save_words(struct snapshot *snapshot, const char *name, const void *words, size_t size)
{
    memcpy(snapshot_add(snapshot, name, size), words, size);
}

static void save_entries(struct undo_entries *entries, struct snapshot *snapshot)
{
    struct saved_entry *saved = snapshot_add(snapshot, "deeds", (size_t)entries->count * sizeof *saved);
    size_t total = 0;
    for (int i = 0; i < entries->count; i++) {
        saved[i].info = entries->all[i]->info;
        for (int list = 0; list < LIST_COUNT; list++) {
            staging_await(entries->staging, &entries->all[i]->lists[list]);
            total += saved[i].sizes[list] = (uint32_t)entries->all[i]->lists[list].packed.size;
        }
    }
    uint8_t *to = snapshot_add(snapshot, "patches", total);
    for (int i = 0; i < entries->count; i++)
        for (int list = 0; list < LIST_COUNT; list++) {
            entries->all[i]->lists[list].pending_to = to;
            to += entries->all[i]->lists[list].pending_size = saved[i].sizes[list];
        }
}

void records_save(struct ink *ink, struct snapshot *snapshot)
{
    struct ink_undo *undo = &ink->undo;
    struct counters counters = {ink->strokes.last_serial, ink->strokes.count, undo->staging.fixes,
                                undo->painted};
    save_words(snapshot, "counters", &counters, sizeof counters);
    save_words(snapshot, "settings", &ink->canvas.settings, sizeof ink->canvas.settings);
    save_words(snapshot, "hands", ink->strokes.all, sizeof ink->strokes.all);
    save_words(snapshot, "visitors", undo->last_strokes, last_strokes_size(undo));
    save_entries(&undo->entries, snapshot);
}

bool records_copy_blocks(struct ink *ink, size_t *budget)
{
    const struct undo_entries *entries = &ink->undo.entries;
    for (int i = 0; i<entries->count && * budget> 0; i++)
        for (int list = 0; list < LIST_COUNT; list++)
            *budget -= block_list_copy_pending(&entries->all[i]->lists[list], *budget);
    return *budget > 0;
}

// ---- Loading

#define ALL_WITHIN(least, most, ...) \
    maths_all_within((const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})), least, most)

static bool load_words(const struct snapshot *snapshot, const char *name, void *words, size_t size,
                       struct error *error)
{
    const void *saved = snapshot_require(snapshot, name, size, error);
    if (saved)
        memcpy(words, saved, size);
    return saved != NULL;
}

static bool settings_are_valid(const struct ink_settings *s)
{
    return ALL_WITHIN(0, 1, s->flow, s->bleed, s->dry, s->chroma) && s->paper >= 0 &&
           s->paper < INK_PAPER_COUNT && s->fixing_ticks >= 0 && s->fixing_ticks <= INK_FIX_TICKS;
}

static bool open_stroke_is_valid(const struct open_stroke *open)
{
    const struct paint_load *c = &open->load;
    const struct stroke_path *s = &open->path;
    return open->id.serial > 0 && open->id.serial < STROKE_SERIAL_LIMIT && c->tool >= 0 &&
           c->tool < INK_TOOL_COUNT && s->tool == c->tool &&
           ALL_WITHIN(-50, 50, c->paint.blue, c->paint.rose, c->paint.yellow, c->paint.body) &&
           ALL_WITHIN(0, 1.001f, c->dense, c->amount, c->water, c->noise, s->last.pressure,
                      s->pressure + 1e-6f) &&
           ALL_WITHIN(0.001f, 12, s->scale, s->unit) &&
           ALL_WITHIN(-INK_FARTHEST, INK_FARTHEST, s->last.x, s->last.y, s->rest_x, s->rest_y) &&
           ALL_WITHIN(-1.1f, 1.1f, s->heading_x, s->heading_y, s->chord_x, s->chord_y) &&
           ALL_WITHIN(0, 1e18f, s->last.ms, s->rest_since_ms, s->speed + 1, s->untimed_length, s->travelled,
                      s->chord_length);
}

bool records_load(struct ink *ink, const struct snapshot *snapshot, struct error *error)
{
    struct ink_undo *undo = &ink->undo;
    struct counters counters;
    if (!load_words(snapshot, "counters", &counters, sizeof counters, error) ||
        !load_words(snapshot, "settings", &ink->canvas.settings, sizeof ink->canvas.settings, error) ||
        !load_words(snapshot, "hands", ink->strokes.all, sizeof ink->strokes.all, error) ||
        !load_words(snapshot, "visitors", undo->last_strokes, last_strokes_size(undo), error))
        return false;
    if (!settings_are_valid(&ink->canvas.settings))
        return error_set(error, "the sheet's settings are damaged");

    bool valid = counters.open_count <= MAX_OPEN_STROKES && counters.last_serial >= 0 &&
                 counters.last_serial < STROKE_SERIAL_LIMIT;
    for (uint32_t i = 0; valid && i < counters.open_count; i++)
        valid = open_stroke_is_valid(&ink->strokes.all[i]);
    if (!valid)
        return error_set(error, "the strokes under way are damaged");
    ink->strokes.last_serial = counters.last_serial;
    ink->strokes.count = counters.open_count;
    undo->staging.fixes = (uint16_t)counters.fixes;
    undo->painted = counters.painted;
    return true;
}

static size_t bytes_of(const struct saved_entry *saved)
{
    return (size_t)saved->sizes[LIST_UNDER] + saved->sizes[LIST_AROUND] + saved->sizes[LIST_REDO];
}

static bool load_entry(struct ink_undo *undo, const struct saved_entry *saved, const uint8_t *bytes)
{
    struct undo_entry *entry = undo_entries_add(&undo->entries, saved->info);
    for (int list = 0; list < LIST_COUNT; bytes += saved->sizes[list++])
        if (!block_list_load(&entry->lists[list], bytes, saved->sizes[list], undo_block_count(undo)))
            return false;
    return saved->info.status < ENTRY_STATUS_COUNT && saved->info.cleared <= 1 &&
           saved->info.id.serial >= 0 && saved->info.id.serial < STROKE_SERIAL_LIMIT;
}

// Each stroke under way has its undo entry, in the same order, and there is no more than one clear.
static bool entries_are_valid(const struct ink *ink)
{
    const struct undo_entries *entries = &ink->undo.entries;
    uint32_t open = 0, clears = 0;
    for (int i = 0; i < entries->count; i++) {
        const struct undo_entry_info *info = &entries->all[i]->info;
        clears += info->status == ENTRY_CLEAR;
        if (info->status == ENTRY_OPEN &&
            (open == ink->strokes.count || info->cleared || info->id.who != ink->strokes.all[open++].id.who))
            return false;
    }
    return open == ink->strokes.count && clears <= 1;
}

bool records_load_entries(struct ink *ink, const struct snapshot *snapshot, size_t budget, bool *done,
                          struct error *error)
{
    const struct snapshot_plane *rows = snapshot_find(snapshot, "deeds"),
                                *patches = snapshot_find(snapshot, "patches");
    bool valid = rows && patches && rows->size % sizeof(struct saved_entry) == 0 &&
                 rows->size <= UNDO_MAX_ENTRIES * sizeof(struct saved_entry);
    int count = valid ? (int)(rows->size / sizeof(struct saved_entry)) : 0;
    size_t at = 0, spent = 0;
    for (int i = 0; valid && i < count && spent < budget; i++) {
        const struct saved_entry *saved = (const struct saved_entry *)rows->bytes + i;
        if (i == ink->undo.entries.count) {
            valid = at + bytes_of(saved) <= patches->size &&
                    load_entry(&ink->undo, saved, (uint8_t *)patches->bytes + at);
            spent += bytes_of(saved);
        }
        at += bytes_of(saved);
    }
    *done = ink->undo.entries.count == count;
    if (!valid || (*done && !entries_are_valid(ink)))
        return error_set(error, "the history of strokes is damaged");
    if (*done)
        undo_after_load(&ink->undo);
    return true;
}
