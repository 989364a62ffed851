#include "sheet/ink/migrate_v1.h"

#include <assert.h>
#include <string.h>

#define I32(name, offset) RECORD_RAW_FIELD(name, RECORD_I32, offset, 1)
#define U32(name, offset) RECORD_RAW_FIELD(name, RECORD_U32, offset, 1)
#define F32(name, offset) RECORD_RAW_FIELD(name, RECORD_F32, offset, 1)

// "hands" always has room for 256 strokes. The word at offset 4 of "counters" says how many are in use.
enum { COUNTERS_SIZE = 16, STROKE_COUNT_OFFSET = 4, STROKE_SIZE = 132, STROKE_SLOTS = 256 };

static const struct record_field COUNTERS[] = {I32("last_serial", 0), U32("fixes", 8), U32("painted", 12)};

static const struct record_field SETTINGS[] = {
    F32("flow", 0),    F32("bleed", 4),  F32("dry", 8),
    F32("chroma", 12), I32("paper", 16), I32("fixing_ticks", 20),
};

static const struct record_field STROKE[] = {
    U32("who", 0),        I32("serial", 4),         U32("first_tick", 8),
    U32("last_tick", 12), U32("timed", 16),         I32("tool", 20),
    F32("blue", 24),      F32("rose", 28),          F32("yellow", 32),
    F32("body", 36),      F32("dense", 40),         F32("load", 44),
    F32("water", 48),     F32("noise", 52),         I32("path_tool", 56),
    F32("scale", 60),     F32("unit", 64),          F32("last_x", 68),
    F32("last_y", 72),    F32("last_pressure", 76), F32("last_ms", 80),
    F32("pressure", 84),  F32("speed", 88),         F32("untimed_length", 92),
    F32("travelled", 96), F32("heading_x", 100),    F32("heading_y", 104),
    F32("chord_x", 108),  F32("chord_y", 112),      F32("chord_length", 116),
    F32("rest_x", 120),   F32("rest_y", 124),       F32("rest_since_ms", 128),
};

static const struct record_field ENTRY[] = {
    U32("who", 0),         I32("serial", 4),   U32("status", 8),       U32("tick", 12),
    U32("partial", 16),    U32("cleared", 20), I32("x0", 24),          I32("y0", 28),
    I32("x1", 32),         I32("y1", 36),      U32("under_bytes", 40), U32("around_bytes", 44),
    U32("redo_bytes", 48),
};

static const struct {
    const char *name;
    struct record_layout layout;
} PLANES[] = {
    {"counters", {COUNTERS_SIZE, COUNTERS, COUNT_OF(COUNTERS)}},
    {"settings", {24, SETTINGS, COUNT_OF(SETTINGS)}},
    {"hands", {STROKE_SIZE, STROKE, COUNT_OF(STROKE)}},
    {"deeds", {52, ENTRY, COUNT_OF(ENTRY)}},
};

static const struct record_layout *layout_of(const char *plane)
{
    for (int i = 0; i < COUNT_OF(PLANES); i++)
        if (strcmp(PLANES[i].name, plane) == 0)
            return &PLANES[i].layout;
    return NULL;
}

static bool drop_unused_strokes(struct snapshot_plane *strokes, const struct snapshot *snapshot,
                                struct error *error)
{
    const uint8_t *counters = snapshot_require(snapshot, "counters", COUNTERS_SIZE, error);
    if (!counters || !snapshot_require(snapshot, strokes->name, (size_t)STROKE_SLOTS * STROKE_SIZE, error))
        return false;
    uint32_t count;
    memcpy(&count, counters + STROKE_COUNT_OFFSET, sizeof count);
    if (count > STROKE_SLOTS)
        return error_set(error, "the saved plane \"counters\" is damaged: it counts %u open strokes", count);
    strokes->size = (size_t)count * STROKE_SIZE;
    return true;
}

bool ink_v1_open(struct record_reader *reader, const struct snapshot *snapshot, const char *plane,
                 const struct record_layout *layout, struct error *error)
{
    const struct record_layout *stored = layout_of(plane);
    assert(stored);
    const struct snapshot_plane *saved = snapshot_find(snapshot, plane);
    if (!saved)
        return error_set(error, "the saved state lacks its plane \"%s\"", plane);
    struct snapshot_plane rows = *saved;
    return (stored->fields != STROKE || drop_unused_strokes(&rows, snapshot, error)) &&
           record_open_raw(reader, &rows, stored, layout, error);
}
