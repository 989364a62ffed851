#include "sheet/ink/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "sheet/ink/grammar.h"
#include "sheet/ink/maths.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "planes are saved as they lie in memory");

enum { BAND_ROWS = 16 };

const char *const STATE_FIELD_NAMES[] = {
    [STATE_PIGMENT] = "pigment", [STATE_WET] = "wet", [STATE_VELOCITY] = "velocity", NULL};

// A plane of floats has the range that the kernels can safely be given. Any word is a valid count or mark.
static const struct plane {
    const char *name;
    float least, most;
} PLANES[INK_STATE_FIELDS] = {
    [INK_WATER] = {"water", 0, 1e4f},
    [INK_LOOSE_BR] = {.name = "loose_br"},
    [INK_LOOSE_YB] = {.name = "loose_yb"},
    [INK_DRIED_BR] = {.name = "dried_br"},
    [INK_DRIED_YB] = {.name = "dried_yb"},
    [INK_FAST_BR] = {.name = "fast_br"},
    [INK_FAST_YB] = {.name = "fast_yb"},
    [INK_MARKS] = {.name = "marks"},
    [INK_U] = {"u", -5, 5},
    [INK_V] = {"v", -5, 5},
    [INK_PRESSURE] = {"pressure", -1e7f, 1e7f},
    [INK_STIR] = {"stir", 0, 1},
    [INK_LEVEL_X] = {"level_x", -10, 10},
    [INK_LEVEL_Y] = {"level_y", -10, 10},
    [INK_FRAY] = {"fray", 0, 10},
    [INK_SOAKED] = {"soaked", 0, 1},
    [INK_MARBLED] = {"marbled", 0, 1},
    [INK_DRIEST] = {"driest", 0, 1e4f},
    [INK_WETTEST] = {"wettest", 0, 1e4f},
};

struct counters {
    int32_t last_serial;
    uint32_t hand_count, next_slot;
};

// False of NaN.
static bool within(float value, float least, float most)
{
    return value >= least && value <= most;
}

static size_t bytes_of(struct compute_box box)
{
    return (size_t)(box.x1 - box.x0) * (size_t)(box.y1 - box.y0) * sizeof(uint32_t);
}

static struct compute_box band_from(struct compute_box bounds, int top)
{
    return (struct compute_box){0, top, bounds.x1, top + BAND_ROWS < bounds.y1 ? top + BAND_ROWS : bounds.y1};
}

static bool is_blank(const uint8_t *bytes, size_t size)
{
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

// ---- Saving. Blank bands are left unwritten both ways, so that they take no memory.

static void save_field(struct snapshot *snapshot, const char *name, struct compute_field *field,
                       struct compute_box bounds)
{
    uint8_t *plane = snapshot_add(snapshot, name, bytes_of(bounds));
    uint8_t *words = memory_new(bytes_of(band_from(bounds, 0)), 1);
    for (int top = 0; top < bounds.y1; top += BAND_ROWS) {
        struct compute_box band = band_from(bounds, top);
        compute_download(field, band, words, bounds.x1);
        if (!is_blank(words, bytes_of(band)))
            memcpy(plane, words, bytes_of(band));
        plane += bytes_of(band);
    }
    free(words);
}

static void save_words(struct snapshot *snapshot, const char *name, const void *words, size_t size)
{
    memcpy(snapshot_add(snapshot, name, size), words, size);
}

static const char *name_in_pool(int field, char name[SNAPSHOT_NAME_SIZE])
{
    snprintf(name, SNAPSHOT_NAME_SIZE, "saved_%s", PLANES[field].name);
    return name;
}

void state_save(void *state, struct snapshot *snapshot)
{
    struct ink *ink = state;
    const struct ink_history *history = &ink->history;
    char name[SNAPSHOT_NAME_SIZE];
    batch_flush(&ink->batch);
    for (int field = 0; field < INK_STATE_FIELDS; field++)
        save_field(snapshot, PLANES[field].name, ink->medium.fields[field],
                   medium_bounds(&ink->medium, field));
    for (int field = 0; field < INK_PIXEL_FIELDS; field++)
        save_field(snapshot, name_in_pool(field, name), history->pool[field], history->pool_bounds);

    struct counters counters = {ink->hands.last_serial, ink->hands.count, history->next};
    save_words(snapshot, "counters", &counters, sizeof counters);
    save_words(snapshot, "settings", &ink->medium.settings, sizeof ink->medium.settings);
    save_words(snapshot, "hands", ink->hands.open, sizeof ink->hands.open);
    save_words(snapshot, "slots", history->slots, history->capacity * sizeof *history->slots);
}

// ---- Loading

static bool all_within(const float *values, size_t count, float least, float most)
{
    for (size_t i = 0; i < count; i++)
        if (!within(values[i], least, most))
            return false;
    return true;
}

#define ALL_WITHIN(least, most, ...) \
    all_within((const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})), least, most)

static bool load_field(const struct snapshot *snapshot, const char *name, const struct plane *plane,
                       struct compute_field *field, struct compute_box bounds, struct error *error)
{
    const uint8_t *words = snapshot_require(snapshot, name, bytes_of(bounds), error);
    if (!words)
        return false;
    if (plane->most > 0 &&
        !all_within((const float *)words, bytes_of(bounds) / sizeof(float), plane->least, plane->most))
        return error_set(error, "the plane \"%s\" holds a number that no ink sheet can", name);
    for (int top = 0; top < bounds.y1; top += BAND_ROWS) {
        struct compute_box band = band_from(bounds, top);
        if (!is_blank(words, bytes_of(band)))
            compute_upload(field, band, words, bounds.x1);
        words += bytes_of(band);
    }
    return true;
}

static bool load_words(const struct snapshot *snapshot, const char *name, void *words, size_t size,
                       struct error *error)
{
    const void *saved = snapshot_require(snapshot, name, size, error);
    if (saved)
        memcpy(words, saved, size);
    return saved != NULL;
}

static bool settings_are_sound(const struct ink_settings *s)
{
    return ALL_WITHIN(0, 1, s->flow, s->bleed, s->dry, s->chroma) && s->paper >= 0 &&
           s->paper < INK_PAPER_COUNT && s->fixing_ticks >= 0 && s->fixing_ticks <= INK_FIX_TICKS;
}

static bool hand_is_sound(const struct ink_hand *hand)
{
    const struct ink_charge *c = &hand->charge;
    const struct ink_stroke *s = &hand->stroke;
    return hand->author.stroke > 0 && hand->author.stroke < HANDS_SERIAL_LIMIT && c->tool >= 0 &&
           c->tool < INK_TOOL_COUNT && s->tool == c->tool &&
           ALL_WITHIN(-50, 50, c->paint.blue, c->paint.rose, c->paint.yellow, c->paint.body) &&
           ALL_WITHIN(0, 1.001f, c->dense, c->load, c->water, c->noise, s->last.pressure,
                      s->pressure + 1e-6f) &&
           ALL_WITHIN(0.001f, 12, s->scale, s->unit) &&
           ALL_WITHIN(-INK_FARTHEST, INK_FARTHEST, s->last.x, s->last.y, s->rest_x, s->rest_y) &&
           ALL_WITHIN(-1.1f, 1.1f, s->heading_x, s->heading_y, s->chord_x, s->chord_y) &&
           ALL_WITHIN(0, 1e18f, s->last.ms, s->rest_since_ms, s->speed + 1, s->untimed_length, s->travelled,
                      s->chord_length);
}

static bool load_records(struct ink *ink, const struct snapshot *snapshot, struct error *error)
{
    struct ink_history *history = &ink->history;
    struct counters counters;
    if (!load_words(snapshot, "counters", &counters, sizeof counters, error) ||
        !load_words(snapshot, "settings", &ink->medium.settings, sizeof ink->medium.settings, error) ||
        !load_words(snapshot, "hands", ink->hands.open, sizeof ink->hands.open, error) ||
        !load_words(snapshot, "slots", history->slots, history->capacity * sizeof *history->slots, error))
        return false;
    if (!settings_are_sound(&ink->medium.settings))
        return error_set(error, "the sheet's settings are damaged");

    bool sound = counters.hand_count <= HANDS_MOST && counters.last_serial >= 0 &&
                 counters.last_serial < HANDS_SERIAL_LIMIT;
    for (uint32_t i = 0; sound && i < counters.hand_count; i++)
        sound = hand_is_sound(&ink->hands.open[i]);
    if (!sound)
        return error_set(error, "the strokes under way are damaged");
    ink->hands.last_serial = counters.last_serial;
    ink->hands.count = counters.hand_count;
    history->next = counters.next_slot;
    return history_resume(history) || error_set(error, "the history of strokes is damaged");
}

bool state_load(void *state, const struct snapshot *snapshot, struct error *error)
{
    struct ink *ink = state;
    char name[SNAPSHOT_NAME_SIZE];
    if (!load_records(ink, snapshot, error))
        return false;
    for (int field = 0; field < INK_STATE_FIELDS; field++)
        if (!load_field(snapshot, PLANES[field].name, &PLANES[field], ink->medium.fields[field],
                        medium_bounds(&ink->medium, field), error))
            return false;
    for (int field = 0; field < INK_PIXEL_FIELDS; field++)
        if (!load_field(snapshot, name_in_pool(field, name), &PLANES[field], ink->history.pool[field],
                        ink->history.pool_bounds, error))
            return false;
    ink->tick = snapshot->tick;
    medium_resume(&ink->medium);
    return true;
}

// ---- Fields

// The caller frees the words.
static void *download(struct ink_medium *medium, enum ink_field field)
{
    struct compute_box bounds = medium_bounds(medium, field);
    void *words = memory_new(bytes_of(bounds), 1);
    compute_download(medium->fields[field], bounds, words, bounds.x1);
    return words;
}

static void read_pigment(struct ink_medium *medium, float *values)
{
    for (int field = INK_LOOSE_BR; field <= INK_FAST_YB; field++) {
        uint32_t *words = download(medium, field);
        bool has_body = (field - INK_LOOSE_BR) % 2;
        float *pair = values + 2 * has_body;
        for (int i = 0; i < medium->width * medium->height; i++, pair += 4) {
            float high = has_body ? fmaxf((int16_t)(words[i] >> 16), 0) : words[i] >> 16;
            pair[0] += (float)(words[i] & 0xffff) / INK_COUNTS;
            pair[1] += high / INK_COUNTS;
        }
        free(words);
    }
}

static void read_velocity(struct ink_medium *medium, float *values, int count)
{
    for (int axis = 0; axis < 2; axis++) {
        float *speeds = download(medium, INK_U + axis);
        for (int i = 0; i < count; i++)
            values[2 * i + axis] = speeds[i];
        free(speeds);
    }
}

void state_read_field(void *state, int index, struct sheet_field *field)
{
    struct ink *ink = state;
    struct compute_box bounds = medium_bounds(&ink->medium, index == STATE_VELOCITY ? INK_U : INK_WATER);
    batch_flush(&ink->batch);
    if (index == STATE_WET) {
        *field = (struct sheet_field){download(&ink->medium, INK_WATER), bounds.x1, bounds.y1, 1};
        return;
    }
    int channels = index == STATE_PIGMENT ? 4 : 2;
    *field = (struct sheet_field){memory_new(bytes_of(bounds), channels), bounds.x1, bounds.y1, channels};
    if (index == STATE_PIGMENT)
        read_pigment(&ink->medium, field->values);
    else
        read_velocity(&ink->medium, field->values, bounds.x1 * bounds.y1);
}
