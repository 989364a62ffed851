// A wave sheet as a snapshot: planes of named records for `struct wave_state`, then a plane for each field.
#include <string.h>

#include "sheet/waves/migrate_v1.h"
#include "sheet/waves/wave.h"

// ---- Records

static const struct record_field STATE_FIELDS[] = {
    RECORD_FIELD("travelled", struct wave_state, travelled, 0),
    RECORD_FIELD("flight", struct wave_state, flight, 0),
    RECORD_FIELD("flight_outdated", struct wave_state, flight_outdated, 0),
    RECORD_FIELD("drift_steps_left", struct wave_state, drift_steps_left, 0),
    RECORD_FIELD("steps", struct wave_state, steps, 0),
    RECORD_FIELD("step_credit", struct wave_state, step_credit, 0),
    RECORD_FIELD("ticks_granted", struct wave_state, ticks_granted, 0),
    RECORD_FIELD("disturbed", struct wave_state, disturbed, 0),
    RECORD_FIELD("geometry_changed", struct wave_state, geometry_changed, 0),
    RECORD_FIELD("time", struct wave_state, instruments.time, 0),
    RECORD_FIELD("stopwatch", struct wave_state, instruments.stopwatch, 0),
    RECORD_FIELD("samples_taken", struct wave_state, instruments.traces.taken, 0),
    RECORD_FIELD("sample_times", struct wave_state, instruments.sample_times, 0),
    RECORD_FIELD("hit_credit", struct wave_state, instruments.paced_hits.credit, 0, 0, 1),
    RECORD_FIELD("paced_hits", struct wave_state, instruments.paced_hits.hits, 0),
    RECORD_FIELD("title", struct wave_state, info.title, 0),
    RECORD_FIELD("hint", struct wave_state, info.hint, 0),
    RECORD_FIELD("last_marker_number", struct wave_state, marker.last_number, 0),
};

static const struct record_field PROBE_FIELDS[] = {
    RECORD_FIELD("id", struct probe_trace, id, 0),
    RECORD_FIELD("kept", struct probe_trace, kept, 0),
};

static const struct record_field SLIDER_FIELDS[] = {
    RECORD_FIELD("label", struct slider, label, 0),
    RECORD_FIELD("slot", struct slider, values[SLIDER_SLOT], 0),
    RECORD_FIELD("id", struct slider, values[SLIDER_ID], 0),
    RECORD_FIELD("also", struct slider, values[SLIDER_ALSO], 0),
    RECORD_FIELD("key", struct slider, values[SLIDER_KEY], 0),
    RECORD_FIELD("min", struct slider, values[SLIDER_MIN], 0),
    RECORD_FIELD("max", struct slider, values[SLIDER_MAX], 0),
    RECORD_FIELD("step", struct slider, values[SLIDER_STEP], 0),
};

static const struct record_field POINTER_FIELDS[] = {
    RECORD_FIELD("who", struct pointer, who, 0),
    RECORD_FIELD("down", struct pointer, down, 0),
    RECORD_FIELD("tool", struct pointer, tool, 0),
    RECORD_FIELD("gentle", struct pointer, gentle, 0),
    RECORD_FIELD("marker_stroke", struct pointer, marker_stroke, 0),
    RECORD_FIELD("ready_tick", struct pointer, ready_tick, 0),
    RECORD_FIELD("x", struct pointer, at.x, 0),
    RECORD_FIELD("y", struct pointer, at.y, 0),
    RECORD_FIELD("trailing_x", struct pointer, trailing.x, 0),
    RECORD_FIELD("trailing_y", struct pointer, trailing.y, 0),
};

static const struct record_field MARKER_FIELDS[] = {
    RECORD_FIELD("number", struct marker_stroke, number, 0),
    RECORD_FIELD("color", struct marker_stroke, color, 0),
    RECORD_FIELD("point_count", struct marker_stroke, point_count, 0),
    POINTS_FIELD("points", struct marker_stroke, points),
};

// An array within the state, which is saved as one plane of records.
struct table {
    const char *plane;
    struct record_layout layout;
    void *rows;
    size_t capacity;
    int32_t *count; // of the rows in use. NULL if all are
};

enum { MAX_TABLES = 8 };

struct tables {
    int count;
    struct table list[MAX_TABLES];
    struct record_field setting_fields[EVENT_MAX_KEYS], launch_fields[EVENT_MAX_KEYS];
};

// The values of a form's keys are saved under the keys' names, and take the keys' defaults.
static struct record_layout layout_of_form(const struct event_form *form,
                                           struct record_field fields[EVENT_MAX_KEYS])
{
    for (int i = 0; i < form->key_count; i++)
        fields[i] = (struct record_field){form->keys[i].name, RECORD_F64, (size_t)i * sizeof(double), 1,
                                          .fallback = form->keys[i].fallback};
    return (struct record_layout){EVENT_MAX_KEYS * sizeof(double), fields, form->key_count};
}

static void list_tables(struct wave *wave, struct tables *tables)
{
    struct wave_state *state = &wave->state;
    const struct event_form *set = &wave->spec.kind->grammar->forms[OP_SET];
    const struct table common[] = {
        {"state", RECORD_LAYOUT(struct wave_state, STATE_FIELDS), state, 1, NULL},
        {"settings", layout_of_form(set, tables->setting_fields), state->settings, 1, NULL},
        {"objects", OBJECT_LAYOUT, state->scene.objects, SCENE_MAX_OBJECTS, &state->scene.count},
        {"probes", RECORD_LAYOUT(struct probe_trace, PROBE_FIELDS), state->instruments.traces.probes,
         MAX_PROBES, NULL},
        {"sliders", RECORD_LAYOUT(struct slider, SLIDER_FIELDS), state->info.sliders, SCENE_MAX_SLIDERS,
         NULL},
        {"pointers", RECORD_LAYOUT(struct pointer, POINTER_FIELDS), state->pointers.slots, POINTERS_MAX,
         NULL},
        {"marker", RECORD_LAYOUT(struct marker_stroke, MARKER_FIELDS), state->marker.strokes,
         MARKER_MAX_STROKES, &state->marker.count},
    };
    _Static_assert(COUNT_OF(common) < MAX_TABLES, "there must be room for the launch");
    memcpy(tables->list, common, sizeof common);
    tables->count = COUNT_OF(common);
    if (wave_has_particle(wave))
        tables->list[tables->count++] =
            (struct table){"launch", layout_of_form(wave->physics->launch_form, tables->launch_fields),
                           state->launch, 1, NULL};
}

static void save_records(struct wave *wave, struct snapshot *snapshot)
{
    struct tables tables;
    list_tables(wave, &tables);
    for (const struct table *table = tables.list; table < tables.list + tables.count; table++)
        record_save(snapshot, table->plane, &table->layout, table->rows,
                    table->count ? (size_t)*table->count : table->capacity);
}

// The rows that an array has gained since the snapshot was saved stay as they are on a new sheet.
static bool load_table(const struct table *table, const struct record_reader *reader, struct error *error)
{
    if (reader->count > table->capacity || (reader->count == 0 && !table->count))
        return error_set(error, "the saved plane \"%s\" has %zu rows, and a sheet holds %zu", table->plane,
                         reader->count, table->capacity);
    for (size_t row = 0; row < reader->count; row++)
        record_read(reader, row, (char *)table->rows + row * table->layout.size);
    if (table->count)
        *table->count = (int32_t)reader->count;
    return true;
}

static bool load_records(struct wave *wave, const struct snapshot *snapshot, struct error *error)
{
    bool is_v1 = record_is_version_1(snapshot);
    struct tables tables;
    list_tables(wave, &tables);
    for (const struct table *table = tables.list; table < tables.list + tables.count; table++) {
        struct record_reader reader;
        bool opened = is_v1 ? wave_v1_open(&reader, snapshot, wave->spec.kind->name, table->plane,
                                           &table->layout, error)
                            : record_open(&reader, snapshot, table->plane, &table->layout, error);
        if (!opened || !load_table(table, &reader, error))
            return false;
    }
    if (is_v1)
        wave_v1_convert_objects(&wave->state.scene);
    return true;
}

// NULL if every value is one that events could have led to.
static const char *find_invalid_part(const struct wave *wave)
{
    const struct wave_state *state = &wave->state;
    const struct event_grammar *grammar = wave->spec.kind->grammar;
    if (!grammar_allows_all(&grammar->forms[OP_SET], state->settings))
        return "settings";
    if (wave_has_particle(wave) && !grammar_allows_all(wave->physics->launch_form, state->launch))
        return "keys of the packet";
    if (!(state->travelled >= 0 && state->travelled < 1e15 && state->flight >= 0))
        return "times";
    for (int i = 0; i < state->scene.count; i++)
        if (!object_is_valid(&state->scene.objects[i], grammar))
            return "objects";
    if (!pointers_are_valid(&state->pointers))
        return "pointers";
    if (!marker_strokes_are_valid(&state->marker))
        return "marker strokes";
    if (!scene_info_is_valid(&state->info))
        return "title, hint or sliders";
    return instruments_are_valid(&state->instruments) ? NULL : "instruments";
}

// ---- Fields

enum { SAVED_PART_BYTES = 4 << 20 };
enum { BANDS = 4 }; // of rows, in which a plane is loaded

static size_t cells_in(const struct wave_plane *plane)
{
    return (size_t)plane->width * (size_t)plane->height;
}

static int list_planes(struct wave *wave, struct wave_plane planes[WAVE_MAX_PLANES + 1])
{
    int count = wave->physics->list_planes(wave, planes);
    planes[count] = (struct wave_plane){
        "dials", wave->instrument_data, TRACE_SAMPLES, INSTRUMENT_STATE_ROWS, -1e9F, 1e9F};
    return count + 1;
}

static bool load_band(const struct wave_plane *plane, int band, const struct snapshot *snapshot,
                      struct error *error)
{
    const float *values = snapshot_require(snapshot, plane->name, cells_in(plane) * sizeof *values, error);
    if (!values)
        return false;
    struct compute_box box = {0, plane->height * band / BANDS, plane->width,
                              plane->height * (band + 1) / BANDS};
    size_t width = (size_t)plane->width, first = (size_t)box.y0 * width;
    for (size_t i = first; i < (size_t)box.y1 * width; i++)
        if (!(values[i] >= plane->least && values[i] <= plane->most))
            return error_set(error, "the saved plane \"%s\" holds %g, which is out of range", plane->name,
                             values[i]);
    compute_upload(plane->field, box, values + first, width);
    return true;
}

// ---- The whole snapshot

void wave_save_begin(void *state, struct snapshot *snapshot)
{
    struct wave *wave = state;
    save_records(wave, snapshot);
    original_save(&wave->original, snapshot);
    struct wave_plane planes[WAVE_MAX_PLANES + 1];
    int count = list_planes(wave, planes);
    for (int i = 0; i < count; i++) {
        const struct wave_plane *plane = &planes[i];
        void *values = snapshot_add(snapshot, plane->name, cells_in(plane) * sizeof(float));
        if (plane->field == wave->instrument_data) // only its first rows are state
            compute_download(plane->field, (struct compute_box){0, 0, plane->width, plane->height}, values,
                             (size_t)plane->width);
        else
            compute_copy_begin(wave->saving[i] = plane->field, values);
    }
}

static bool copy_fields(struct wave *wave, bool wait, size_t budget)
{
    bool whole = true;
    for (int i = 0; i < COUNT_OF(wave->saving); i++)
        whole &= compute_copy_continue(wave->saving[i], wait, &budget);
    return whole;
}

bool wave_save_continue(void *state, bool wait)
{
    return copy_fields(state, wait, wait ? SIZE_MAX : SAVED_PART_BYTES);
}

bool wave_save_part(struct wave *wave)
{
    return copy_fields(wave, true, SAVED_PART_BYTES);
}

bool wave_load_part(void *state, const struct snapshot *snapshot, int part, bool *done, struct error *error)
{
    struct wave *wave = state;
    struct wave_plane planes[WAVE_MAX_PLANES + 1];
    *done = part == BANDS * list_planes(wave, planes);
    wave->drawn = false;
    if (part > 0)
        return load_band(&planes[(part - 1) / BANDS], (part - 1) % BANDS, snapshot, error);
    if (!load_records(wave, snapshot, error) || !original_load(&wave->original, snapshot, error))
        return false;
    const char *invalid = find_invalid_part(wave);
    return !invalid || error_set(error, "the saved %s are out of range", invalid);
}
