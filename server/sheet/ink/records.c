#include "sheet/ink/records.h"

#include <stdlib.h>
#include <string.h>

#include "sheet/ink/grammar.h"
#include "sheet/ink/migrate_v1.h"

// The planes' names are stored.
static const char COUNTERS_PLANE[] = "counters";
static const char SETTINGS_PLANE[] = "settings";
static const char STROKES_PLANE[] = "hands";
static const char MASKS_PLANE[] = "masks";
static const char LAST_STROKES_PLANE[] = "visitors"; // an i32 for each block
static const char ENTRIES_PLANE[] = "deeds";
static const char BLOCKS_PLANE[] = "patches"; // the block lists of each entry in turn

struct counters {
    int32_t last_serial;
    uint32_t fixes, painted;
};

struct saved_entry {
    struct undo_entry_info info;
    uint32_t sizes[LIST_COUNT];
};

// ---- The tables. A row is: stored name, struct, member, default, and the least and most that may be loaded.

static const struct record_field COUNTER_FIELDS[] = {
    RECORD_FIELD("last_serial", struct counters, last_serial, 0, 0, STROKE_SERIAL_LIMIT - 1),
    RECORD_FIELD("fixes", struct counters, fixes, 0, 0, UINT16_MAX),
    RECORD_FIELD("painted", struct counters, painted, 0),
};

static const struct record_field SETTING_FIELDS[] = {
    RECORD_FIELD("flow", struct ink_settings, flow, 0.5, 0, 1),
    RECORD_FIELD("bleed", struct ink_settings, bleed, 0.5, 0, 1),
    RECORD_FIELD("dry", struct ink_settings, dry, 0.5, 0, 1),
    RECORD_FIELD("chroma", struct ink_settings, chroma, 0.5, 0, 1),
    RECORD_FIELD("paper", struct ink_settings, paper, INK_COLD, 0, INK_PAPER_COUNT - 1),
    RECORD_FIELD("model", struct ink_settings, model, 1, 1, INK_NEWEST_MODEL),
    RECORD_FIELD("tilt_x", struct ink_settings, tilt_x, 0, -1, 1),
    RECORD_FIELD("tilt_y", struct ink_settings, tilt_y, 0, -1, 1),
    RECORD_FIELD("salt_ticks", struct ink_settings, salt_ticks, 0, 0, INK_SALT_TICKS),
    RECORD_FIELD("fixing_ticks", struct ink_settings, fixing_ticks, 0, 0, INK_FIX_TICKS),
};

static const struct record_field STROKE_FIELDS[] = {
    RECORD_FIELD("who", struct open_stroke, id.who, 0),
    RECORD_FIELD("serial", struct open_stroke, id.serial, 1, 1, STROKE_SERIAL_LIMIT - 1),
    RECORD_FIELD("first_tick", struct open_stroke, first_tick, 0),
    RECORD_FIELD("last_tick", struct open_stroke, last_tick, 0),
    RECORD_FIELD("timed", struct open_stroke, timed, 0),
    RECORD_FIELD("is_drawing", struct open_stroke, is_drawing, 0, 0, 1),

    RECORD_FIELD("tool", struct open_stroke, load.tool, 0, 0, INK_TOOL_COUNT - 1),
    RECORD_FIELD("blue", struct open_stroke, load.paint.blue, 0, -50, 50),
    RECORD_FIELD("rose", struct open_stroke, load.paint.rose, 0, -50, 50),
    RECORD_FIELD("yellow", struct open_stroke, load.paint.yellow, 0, -50, 50),
    RECORD_FIELD("body", struct open_stroke, load.paint.body, 0, -50, 50),
    RECORD_FIELD("dense", struct open_stroke, load.dense, 0, 0, 1.001),
    RECORD_FIELD("load", struct open_stroke, load.amount, 0, 0, 1.001),
    RECORD_FIELD("water", struct open_stroke, load.water, 1, 0, 1.001),
    RECORD_FIELD("noise", struct open_stroke, load.noise, 0, 0, 1.001),
    RECORD_FIELD("model", struct open_stroke, load.model, 1, 1, INK_NEWEST_MODEL),
    RECORD_FIELD("run_out", struct open_stroke, load.run_out, 0, 0, 1.001),

    RECORD_FIELD("stirring_dx", struct open_stroke, stirring.dx, 0, -10, 10),
    RECORD_FIELD("stirring_dy", struct open_stroke, stirring.dy, 0, -10, 10),
    RECORD_FIELD("stirring_dir_x", struct open_stroke, stirring.dir_x, 0, -1.1, 1.1),
    RECORD_FIELD("stirring_dir_y", struct open_stroke, stirring.dir_y, 0, -1.1, 1.1),
    RECORD_FIELD("turned", struct open_stroke, stirring.turned, 0, -10, 10),
    RECORD_FIELD("way_x", struct open_stroke, stirring.way_x, 0, -1.1, 1.1),
    RECORD_FIELD("way_y", struct open_stroke, stirring.way_y, 0, -1.1, 1.1),
    RECORD_FIELD("mixing", struct open_stroke, stirring.mixing, 0, 0, 1),
    RECORD_FIELD("unrubbed", struct open_stroke, unrubbed, 0, 0, 1e4),
    RECORD_FIELD("edge_x", struct open_stroke, edge.x, 0, -1.1, 1.1),
    RECORD_FIELD("edge_y", struct open_stroke, edge.y, 0, -1.1, 1.1),
    RECORD_FIELD("reservoir", struct open_stroke, reservoir.slot, 0, 0, RESERVOIR_SLOTS - 1),
    RECORD_FIELD("reservoir_used", struct open_stroke, reservoir.used, 0, 0, 1),
    RECORD_FIELD("widest", struct open_stroke, reservoir.widest, 0, 0, 1e4),
    RECORD_FIELD("since_exchange", struct open_stroke, reservoir.travelled, 0, 0, 1e18),

    RECORD_FIELD("path_tool", struct open_stroke, path.tool, 0, 0, INK_TOOL_COUNT - 1),
    RECORD_FIELD("scale", struct open_stroke, path.scale, 1, 0.0005, 12),
    RECORD_FIELD("unit", struct open_stroke, path.unit, 1, 0.001, 12),
    RECORD_FIELD("last_x", struct open_stroke, path.last.x, 0, -INK_FARTHEST, INK_FARTHEST),
    RECORD_FIELD("last_y", struct open_stroke, path.last.y, 0, -INK_FARTHEST, INK_FARTHEST),
    RECORD_FIELD("last_pressure", struct open_stroke, path.last.pressure, 0.5, 0, 1.001),
    RECORD_FIELD("last_lean_x", struct open_stroke, path.last.lean_x, 0, -1, 1),
    RECORD_FIELD("last_lean_y", struct open_stroke, path.last.lean_y, 0, -1, 1),
    RECORD_FIELD("last_ms", struct open_stroke, path.last.ms, 0, 0, 1e18),
    RECORD_FIELD("pressure", struct open_stroke, path.pressure, 0.5, -1e-6, 1.001),
    RECORD_FIELD("speed", struct open_stroke, path.speed, -1, -1, 1e18),
    RECORD_FIELD("untimed_length", struct open_stroke, path.untimed_length, 0, 0, 1e18),
    RECORD_FIELD("travelled", struct open_stroke, path.travelled, 0, 0, 1e18),
    RECORD_FIELD("heading_x", struct open_stroke, path.heading_x, 0, -1.1, 1.1),
    RECORD_FIELD("heading_y", struct open_stroke, path.heading_y, 0, -1.1, 1.1),
    RECORD_FIELD("chord_x", struct open_stroke, path.chord_x, 0, -1.1, 1.1),
    RECORD_FIELD("chord_y", struct open_stroke, path.chord_y, 0, -1.1, 1.1),
    RECORD_FIELD("chord_length", struct open_stroke, path.chord_length, 0, 0, 1e18),
    RECORD_FIELD("rest_x", struct open_stroke, path.rest_x, 0, -INK_FARTHEST, INK_FARTHEST),
    RECORD_FIELD("rest_y", struct open_stroke, path.rest_y, 0, -INK_FARTHEST, INK_FARTHEST),
    RECORD_FIELD("rest_since_ms", struct open_stroke, path.rest_since_ms, 0, 0, 1e18),
};

static const struct record_field ENTRY_FIELDS[] = {
    RECORD_FIELD("who", struct saved_entry, info.id.who, 0),
    RECORD_FIELD("serial", struct saved_entry, info.id.serial, 0, 0, STROKE_SERIAL_LIMIT - 1),
    RECORD_FIELD("status", struct saved_entry, info.status, ENTRY_DONE, 0, ENTRY_STATUS_COUNT - 1),
    RECORD_FIELD("tick", struct saved_entry, info.tick, 0),
    RECORD_FIELD("partial", struct saved_entry, info.partial, 0),
    RECORD_FIELD("cleared", struct saved_entry, info.cleared, 0, 0, 1),
    RECORD_FIELD("x0", struct saved_entry, info.bounds.x0, 0),
    RECORD_FIELD("y0", struct saved_entry, info.bounds.y0, 0),
    RECORD_FIELD("x1", struct saved_entry, info.bounds.x1, 0),
    RECORD_FIELD("y1", struct saved_entry, info.bounds.y1, 0),
    RECORD_FIELD("under_bytes", struct saved_entry, sizes[LIST_UNDER], 0),
    RECORD_FIELD("around_bytes", struct saved_entry, sizes[LIST_AROUND], 0),
    RECORD_FIELD("redo_bytes", struct saved_entry, sizes[LIST_REDO], 0),
};

static const struct record_field MASK_FIELDS[] = {
    RECORD_FIELD("who", struct mask_stroke, id.who, 0),
    RECORD_FIELD("serial", struct mask_stroke, id.serial, 1, 1, STROKE_SERIAL_LIMIT - 1),
    RECORD_FIELD("x0", struct mask_stroke, bounds.x0, 0),
    RECORD_FIELD("y0", struct mask_stroke, bounds.y0, 0),
    RECORD_FIELD("x1", struct mask_stroke, bounds.x1, 0),
    RECORD_FIELD("y1", struct mask_stroke, bounds.y1, 0),
};

static const struct record_layout MASK = RECORD_LAYOUT(struct mask_stroke, MASK_FIELDS);
static const struct record_layout COUNTERS = RECORD_LAYOUT(struct counters, COUNTER_FIELDS);
static const struct record_layout SETTINGS = RECORD_LAYOUT(struct ink_settings, SETTING_FIELDS);
static const struct record_layout STROKE = RECORD_LAYOUT(struct open_stroke, STROKE_FIELDS);
static const struct record_layout ENTRY = RECORD_LAYOUT(struct saved_entry, ENTRY_FIELDS);

static size_t last_strokes_size(const struct ink_undo *undo)
{
    return undo_block_count(undo) * sizeof *undo->last_strokes;
}

// ---- Saving

static void save_entries(struct undo_entries *entries, struct snapshot *snapshot)
{
    struct saved_entry *saved = memory_new((size_t)entries->count, sizeof *saved);
    size_t total = 0;
    for (int i = 0; i < entries->count; i++) {
        saved[i].info = entries->all[i]->info;
        for (int list = 0; list < LIST_COUNT; list++) {
            staging_await(entries->staging, &entries->all[i]->lists[list]);
            total += saved[i].sizes[list] = (uint32_t)entries->all[i]->lists[list].packed.size;
        }
    }
    record_save(snapshot, ENTRIES_PLANE, &ENTRY, saved, (size_t)entries->count);
    uint8_t *to = snapshot_add(snapshot, BLOCKS_PLANE, total);
    for (int i = 0; i < entries->count; i++)
        for (int list = 0; list < LIST_COUNT; list++) {
            entries->all[i]->lists[list].pending_to = to;
            to += entries->all[i]->lists[list].pending_size = saved[i].sizes[list];
        }
    free(saved);
}

void records_save(struct ink *ink, struct snapshot *snapshot)
{
    struct ink_undo *undo = &ink->undo;
    struct counters counters = {ink->strokes.last_serial, undo->staging.fixes, undo->painted};
    record_save(snapshot, COUNTERS_PLANE, &COUNTERS, &counters, 1);
    record_save(snapshot, SETTINGS_PLANE, &SETTINGS, &ink->canvas.settings, 1);
    record_save(snapshot, STROKES_PLANE, &STROKE, ink->strokes.all, ink->strokes.count);
    record_save(snapshot, MASKS_PLANE, &MASK, ink->masks.all, ink->masks.count);
    size_t size = last_strokes_size(undo);
    memcpy(snapshot_add(snapshot, LAST_STROKES_PLANE, size), undo->last_strokes, size);
    save_entries(&undo->entries, snapshot);
}

bool records_copy_blocks(struct ink *ink, size_t *budget)
{
    const struct undo_entries *entries = &ink->undo.entries;
    for (int i = 0; *budget > 0 && i < entries->count; i++)
        for (int list = 0; list < LIST_COUNT; list++)
            *budget -= block_list_copy_pending(&entries->all[i]->lists[list], *budget);
    return *budget > 0;
}

// ---- Loading

static bool open_plane(struct record_reader *reader, const struct snapshot *snapshot, const char *plane,
                       const struct record_layout *layout, size_t min_rows, size_t max_rows,
                       struct error *error)
{
    bool opened = record_is_version_1(snapshot) ? ink_v1_open(reader, snapshot, plane, layout, error)
                                                : record_open(reader, snapshot, plane, layout, error);
    if (!opened)
        return false;
    if (reader->count < min_rows || reader->count > max_rows)
        return error_set(error, "the saved plane \"%s\" is damaged: it has %zu rows", plane, reader->count);
    return true;
}

static bool load_one(const struct snapshot *snapshot, const char *plane, const struct record_layout *layout,
                     void *record, struct error *error)
{
    struct record_reader reader;
    if (!open_plane(&reader, snapshot, plane, layout, 1, 1, error))
        return false;
    record_read(&reader, 0, record);
    return true;
}

static bool load_strokes(struct open_strokes *strokes, const struct snapshot *snapshot, struct error *error)
{
    struct record_reader reader;
    if (!open_plane(&reader, snapshot, STROKES_PLANE, &STROKE, 0, MAX_OPEN_STROKES, error))
        return false;
    for (size_t i = 0; i < reader.count; i++) {
        record_read(&reader, i, &strokes->all[i]);
        if (strokes->all[i].path.tool != strokes->all[i].load.tool)
            return error_set(error, "the open strokes are damaged");
    }
    strokes->count = (uint32_t)reader.count;
    return true;
}

static bool load_masks(struct ink_masks *masks, const struct snapshot *snapshot, struct error *error)
{
    struct record_reader reader = {0};
    if (!record_is_version_1(snapshot) &&
        !open_plane(&reader, snapshot, MASKS_PLANE, &MASK, 0, MAX_MASK_STROKES, error))
        return false;
    for (masks->count = 0; masks->count < reader.count; masks->count++)
        record_read(&reader, masks->count, &masks->all[masks->count]);
    return true;
}

bool records_load(struct ink *ink, const struct snapshot *snapshot, struct error *error)
{
    struct ink_undo *undo = &ink->undo;
    struct counters counters;
    const void *last_strokes = snapshot_require(snapshot, LAST_STROKES_PLANE, last_strokes_size(undo), error);
    if (!last_strokes || !load_one(snapshot, COUNTERS_PLANE, &COUNTERS, &counters, error) ||
        !load_one(snapshot, SETTINGS_PLANE, &SETTINGS, &ink->canvas.settings, error) ||
        !load_strokes(&ink->strokes, snapshot, error) || !load_masks(&ink->masks, snapshot, error))
        return false;
    memcpy(undo->last_strokes, last_strokes, last_strokes_size(undo));
    ink->strokes.last_serial = counters.last_serial;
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
    return true;
}

// Each open stroke has its undo entry, in the same order, and there is no more than one clear.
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
    struct record_reader reader;
    if (!open_plane(&reader, snapshot, ENTRIES_PLANE, &ENTRY, 0, UNDO_MAX_ENTRIES, error))
        return false;
    const struct snapshot_plane *blocks = snapshot_find(snapshot, BLOCKS_PLANE);
    bool valid = blocks != NULL;
    size_t at = 0, spent = 0;
    for (size_t i = 0; valid && i < reader.count && spent < budget; i++) {
        struct saved_entry saved = {0};
        record_read(&reader, i, &saved);
        if (i == (size_t)ink->undo.entries.count) {
            valid = at + bytes_of(&saved) <= blocks->size &&
                    load_entry(&ink->undo, &saved, (uint8_t *)blocks->bytes + at);
            spent += bytes_of(&saved);
        }
        at += bytes_of(&saved);
    }
    *done = (size_t)ink->undo.entries.count == reader.count;
    if (!valid || (*done && !entries_are_valid(ink)))
        return error_set(error, "the history of strokes is damaged");
    if (*done)
        undo_after_load(&ink->undo);
    return true;
}
