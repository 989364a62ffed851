#include "sheet/waves/migrate_v1.h"

#include <string.h>

enum { STATE_SIZE = 164024 }; // bytes

// Each field's name is the one that it has now. Its offset counts from the start of its row.
static const struct record_field STATE[] = {
    RECORD_RAW_FIELD("travelled", RECORD_F64, 160, 1),
    RECORD_RAW_FIELD("flight", RECORD_F64, 328, 1),
    RECORD_RAW_FIELD("time", RECORD_F64, 336, 1),
    RECORD_RAW_FIELD("stopwatch", RECORD_F64, 344, 1),
    RECORD_RAW_FIELD("samples_taken", RECORD_U64, 352, 1),
    RECORD_RAW_FIELD("sample_times", RECORD_F64, 376, 4096),
    RECORD_RAW_FIELD("title", RECORD_CHAR, 33144, 248),
    RECORD_RAW_FIELD("hint", RECORD_CHAR, 33392, 248),
    RECORD_RAW_FIELD("drift_steps_left", RECORD_U32, 34576, 1),
    RECORD_RAW_FIELD("steps", RECORD_U32, 34580, 1),
    RECORD_RAW_FIELD("step_credit", RECORD_U32, 34584, 1),
    RECORD_RAW_FIELD("ticks_granted", RECORD_U32, 34588, 1),
    RECORD_RAW_FIELD("disturbed", RECORD_U32, 34592, 1),
    RECORD_RAW_FIELD("geometry_changed", RECORD_U32, 34596, 1),
    RECORD_RAW_FIELD("last_marker_number", RECORD_U32, 113708, 1),
    RECORD_RAW_FIELD("flight_outdated", RECORD_U32, 164020, 1),
};

static const struct record_field RIPPLE_SETTINGS[] = {
    RECORD_RAW_FIELD("edge", RECORD_F64, 0, 1),        RECORD_RAW_FIELD("view", RECORD_F64, 8, 1),
    RECORD_RAW_FIELD("brightness", RECORD_F64, 16, 1), RECORD_RAW_FIELD("paused", RECORD_F64, 24, 1),
    RECORD_RAW_FIELD("slow", RECORD_F64, 32, 1),       RECORD_RAW_FIELD("speed", RECORD_F64, 40, 1),
    RECORD_RAW_FIELD("damping", RECORD_F64, 48, 1),    RECORD_RAW_FIELD("steps", RECORD_F64, 56, 1),
};

static const struct record_field WATER_SETTINGS[] = {
    RECORD_RAW_FIELD("edge", RECORD_F64, 0, 1),        RECORD_RAW_FIELD("view", RECORD_F64, 8, 1),
    RECORD_RAW_FIELD("brightness", RECORD_F64, 16, 1), RECORD_RAW_FIELD("paused", RECORD_F64, 24, 1),
    RECORD_RAW_FIELD("slow", RECORD_F64, 32, 1),       RECORD_RAW_FIELD("cell", RECORD_F64, 40, 1),
    RECORD_RAW_FIELD("depth", RECORD_F64, 48, 1),      RECORD_RAW_FIELD("tension", RECORD_F64, 56, 1),
    RECORD_RAW_FIELD("damping", RECORD_F64, 64, 1),    RECORD_RAW_FIELD("rate", RECORD_F64, 72, 1),
    RECORD_RAW_FIELD("rain", RECORD_F64, 80, 1),
};

static const struct record_field QUANTUM_SETTINGS[] = {
    RECORD_RAW_FIELD("edge", RECORD_F64, 0, 1),        RECORD_RAW_FIELD("view", RECORD_F64, 8, 1),
    RECORD_RAW_FIELD("brightness", RECORD_F64, 16, 1), RECORD_RAW_FIELD("paused", RECORD_F64, 24, 1),
    RECORD_RAW_FIELD("slow", RECORD_F64, 32, 1),       RECORD_RAW_FIELD("steps", RECORD_F64, 40, 1),
    RECORD_RAW_FIELD("conserve", RECORD_F64, 48, 1),   RECORD_RAW_FIELD("repeat", RECORD_F64, 56, 1),
};

static const struct record_field LAUNCH[] = {
    RECORD_RAW_FIELD("x", RECORD_F64, 0, 1),      RECORD_RAW_FIELD("y", RECORD_F64, 8, 1),
    RECORD_RAW_FIELD("sigma", RECORD_F64, 16, 1), RECORD_RAW_FIELD("kx", RECORD_F64, 24, 1),
    RECORD_RAW_FIELD("ky", RECORD_F64, 32, 1),
};

static const struct record_field PROBE[] = {
    RECORD_RAW_FIELD("id", RECORD_I32, 0, 1),
    RECORD_RAW_FIELD("kept", RECORD_U32, 4, 1),
};

static const struct record_field SLIDER[] = {
    RECORD_RAW_FIELD("slot", RECORD_F64, 0, 1),  RECORD_RAW_FIELD("id", RECORD_F64, 16, 1),
    RECORD_RAW_FIELD("also", RECORD_F64, 24, 1), RECORD_RAW_FIELD("key", RECORD_F64, 32, 1),
    RECORD_RAW_FIELD("min", RECORD_F64, 40, 1),  RECORD_RAW_FIELD("max", RECORD_F64, 48, 1),
    RECORD_RAW_FIELD("step", RECORD_F64, 56, 1), RECORD_RAW_FIELD("label", RECORD_CHAR, 64, 248),
};

static const struct record_field OBJECT[] = {
    RECORD_RAW_FIELD("id", RECORD_I32, 0, 1),
    RECORD_RAW_FIELD("type", RECORD_I32, 4, 1),
    RECORD_RAW_FIELD("shape", RECORD_I32, 8, 1),
    RECORD_RAW_FIELD("x", RECORD_F32, 12, 1),
    RECORD_RAW_FIELD("y", RECORD_F32, 16, 1),
    RECORD_RAW_FIELD("angle", RECORD_F32, 20, 1),
    RECORD_RAW_FIELD("length", RECORD_F32, 24, 1),
    RECORD_RAW_FIELD("width", RECORD_F32, 28, 1),
    RECORD_RAW_FIELD("thickness", RECORD_F32, 32, 1),
    RECORD_RAW_FIELD("scale", RECORD_F32, 36, 1),
    RECORD_RAW_FIELD("count", RECORD_I32, 40, 1),
    RECORD_RAW_FIELD("gap", RECORD_F32, 44, 1),
    RECORD_RAW_FIELD("spacing", RECORD_F32, 48, 1),
    RECORD_RAW_FIELD("finish", RECORD_I32, 52, 1),
    RECORD_RAW_FIELD("index", RECORD_F32, 56, 1),
    RECORD_RAW_FIELD("level", RECORD_F32, 60, 1),
    RECORD_RAW_FIELD("wavelength", RECORD_F32, 64, 1),
    RECORD_RAW_FIELD("amplitude", RECORD_F32, 68, 1),
    RECORD_RAW_FIELD("phase", RECORD_F32, 72, 1),
    RECORD_RAW_FIELD("taper", RECORD_F32, 76, 1),
    RECORD_RAW_FIELD("cycles", RECORD_I32, 80, 1),
    RECORD_RAW_FIELD("rest", RECORD_I32, 84, 1),
    RECORD_RAW_FIELD("speed", RECORD_F32, 88, 1),
    RECORD_RAW_FIELD("heading", RECORD_F32, 92, 1),
    RECORD_RAW_FIELD("sigma", RECORD_F32, 96, 1),
    RECORD_RAW_FIELD("draught", RECORD_F32, 100, 1),
    RECORD_RAW_FIELD("hits", RECORD_F32, 104, 1),
    RECORD_RAW_FIELD("spread", RECORD_F32, 108, 1),
    RECORD_RAW_FIELD("running", RECORD_I32, 112, 1),
    RECORD_RAW_FIELD("shown_x", RECORD_F32, 116, 1),
    RECORD_RAW_FIELD("shown_y", RECORD_F32, 120, 1),
    RECORD_RAW_FIELD("age", RECORD_F32, 124, 1),
    RECORD_RAW_FIELD("point_count", RECORD_I32, 128, 1),
    RECORD_RAW_FIELD("points", RECORD_F32, 132, 256),
};

static const struct record_field POINTER[] = {
    RECORD_RAW_FIELD("who", RECORD_U32, 0, 1),
    RECORD_RAW_FIELD("down", RECORD_U32, 4, 1),
    RECORD_RAW_FIELD("tool", RECORD_U32, 8, 1),
    RECORD_RAW_FIELD("gentle", RECORD_U32, 12, 1),
    RECORD_RAW_FIELD("marker_stroke", RECORD_U32, 16, 1),
    RECORD_RAW_FIELD("ready_tick", RECORD_U32, 20, 1),
    RECORD_RAW_FIELD("x", RECORD_F32, 24, 1),
    RECORD_RAW_FIELD("y", RECORD_F32, 28, 1),
    RECORD_RAW_FIELD("trailing_x", RECORD_F32, 32, 1),
    RECORD_RAW_FIELD("trailing_y", RECORD_F32, 36, 1),
};

static const struct record_field MARKER_STROKE[] = {
    RECORD_RAW_FIELD("number", RECORD_U32, 0, 1),
    RECORD_RAW_FIELD("color", RECORD_U32, 4, 1),
    RECORD_RAW_FIELD("point_count", RECORD_I32, 8, 1),
    RECORD_RAW_FIELD("points", RECORD_F32, 12, 128),
};

// An array within the struct.
static const struct part {
    const char *plane;
    const char *kind; // NULL for every kind
    struct record_layout row;
    size_t offset;
    int32_t capacity;
    size_t count_offset; // of the number of rows in use; 0 if all are
} PARTS[] = {
    {"state", NULL, {STATE_SIZE, STATE, COUNT_OF(STATE)}, 0, 1, 0},
    {"settings", "ripple", {160, RIPPLE_SETTINGS, COUNT_OF(RIPPLE_SETTINGS)}, 0, 1, 0},
    {"settings", "water", {160, WATER_SETTINGS, COUNT_OF(WATER_SETTINGS)}, 0, 1, 0},
    {"settings", "quantum", {160, QUANTUM_SETTINGS, COUNT_OF(QUANTUM_SETTINGS)}, 0, 1, 0},
    {"launch", "quantum", {160, LAUNCH, COUNT_OF(LAUNCH)}, 168, 1, 0},
    {"probes", NULL, {8, PROBE, COUNT_OF(PROBE)}, 360, 2, 0},
    {"sliders", NULL, {312, SLIDER, COUNT_OF(SLIDER)}, 33640, 3, 0},
    {"objects", NULL, {1156, OBJECT, COUNT_OF(OBJECT)}, 34604, 64, 34600},
    {"pointers", NULL, {40, POINTER, COUNT_OF(POINTER)}, 108588, 128, 0},
    {"marker", NULL, {524, MARKER_STROKE, COUNT_OF(MARKER_STROKE)}, 113716, 96, 113712},
};

static const struct part *find_part(const char *kind, const char *plane)
{
    for (const struct part *part = PARTS; part < PARTS + COUNT_OF(PARTS); part++)
        if (strcmp(part->plane, plane) == 0 && (!part->kind || strcmp(part->kind, kind) == 0))
            return part;
    return NULL;
}

bool wave_v1_open(struct record_reader *reader, const struct snapshot *snapshot, const char *kind,
                  const char *plane, const struct record_layout *layout, struct error *error)
{
    const uint8_t *state = snapshot_require(snapshot, "state", STATE_SIZE, error);
    if (!state)
        return false;
    const struct part *part = find_part(kind, plane);
    if (!part)
        return error_set(error, "version 1 saved no %s for a %s sheet", plane, kind);
    int32_t count = part->capacity;
    if (part->count_offset)
        memcpy(&count, state + part->count_offset, sizeof count);
    if (count < 0 || count > part->capacity)
        return error_set(error, "the saved state has %d rows of \"%s\", and version 1 held at most %d", count,
                         plane, part->capacity);
    struct snapshot_plane rows = {"state", (void *)(state + part->offset), (size_t)count * part->row.size};
    return record_open_raw(reader, &rows, &part->row, layout, error);
}

void wave_v1_convert_objects(struct scene *scene)
{
    for (struct object *object = scene->objects; object < scene->objects + scene->count; object++)
        if (object->type == OBJECT_PROTRACTOR) {
            object->outdated = object->finish;
            object->finish = 0;
        }
}
