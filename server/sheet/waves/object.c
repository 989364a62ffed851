#include "sheet/waves/object.h"

#include <assert.h>
#include <math.h>
#include <stddef.h>
#include <string.h>

#include "base/sentence.h"
#include "event/json.h"
#include "sheet/waves/grammar.h"

#define SHAPE(name) (1U << SHAPE_##name)
#define OUTLINES (SHAPE(LINE) | SHAPE(SLITS) | SHAPE(CIRCLE) | SHAPE(ELLIPSE) | SHAPE(PARABOLA) | SHAPE(PATH))
#define SOLIDS (SHAPE(BLOCK) | SHAPE(DISC) | SHAPE(LENS) | SHAPE(PRISM))

static const struct {
    const char *op;
    unsigned shapes;
    int limit;
} TYPES[OBJECT_TYPE_COUNT] = {
    [OBJECT_WALL] = {"wall", OUTLINES | SOLIDS, 0},
    [OBJECT_REGION] = {"region", SOLIDS, 0},
    [OBJECT_SOURCE] = {"source", SHAPE(POINT) | SHAPE(LINE), 0},
    [OBJECT_POTENTIAL] = {"potential", OUTLINES | SOLIDS | SHAPE(TRAP), 0},
    [OBJECT_BOAT] = {"boat", SHAPE(POINT), 0},
    [OBJECT_PROBE] = {"probe", SHAPE(POINT), MAX_PROBES},
    [OBJECT_SCREEN] = {"screen", SHAPE(POINT), 1},
    [OBJECT_SECTION] = {"section", SHAPE(POINT), 1},
    [OBJECT_RULER] = {"ruler", SHAPE(POINT), 0},
    [OBJECT_PROTRACTOR] = {"protractor", SHAPE(POINT), 0},
    [OBJECT_STOPWATCH] = {"stopwatch", SHAPE(POINT), 1},
};

// A key of an event sets the field of the same name.
#define FIELD(name, member) RECORD_FIELD(name, struct object, member, 0)
static const struct record_field FIELDS[] = {
    FIELD("id", id),
    FIELD("type", type),
    FIELD("shape", shape),
    FIELD("x", x),
    FIELD("y", y),
    FIELD("angle", angle),
    FIELD("length", length),
    FIELD("width", width),
    FIELD("thickness", thickness),
    FIELD("scale", scale),
    FIELD("count", count),
    FIELD("gap", gap),
    FIELD("spacing", spacing),
    FIELD("finish", finish),
    FIELD("outdated", outdated),
    FIELD("index", index),
    FIELD("level", level),
    FIELD("wavelength", wavelength),
    FIELD("amplitude", amplitude),
    FIELD("phase", phase),
    FIELD("taper", taper),
    FIELD("cycles", cycles),
    FIELD("rest", rest),
    FIELD("frequency", frequency),
    RECORD_FIELD("on", struct object, on, true),
    FIELD("speed", speed),
    FIELD("heading", heading),
    FIELD("sigma", sigma),
    FIELD("draught", draught),
    FIELD("hits", hits),
    FIELD("pace", pace),
    FIELD("spread", spread),
    FIELD("running", running),
    FIELD("shown_x", shown.x),
    FIELD("shown_y", shown.y),
    FIELD("age", age),
    RECORD_FIELD("muted", struct object, muted, 0, 0, 1),
    RECORD_FIELD("pulses", struct object, pulses, 0, 0, MAX_PULSES),
    RECORD_FIELD("into_pulse", struct object, into_pulse, 0, 0, 1e3),
    RECORD_FIELD("periods", struct object, periods, 0, -1e15, 1e15),
    RECORD_FIELD("lead", struct object, lead, 0, -1, 1),
    FIELD("point_count", point_count),
    POINTS_FIELD("points", struct object, points),
};
const struct record_layout OBJECT_LAYOUT = RECORD_LAYOUT(struct object, FIELDS);

// The member behind a key is a float if the key is a number, and otherwise an integer.
union member {
    float number;
    int32_t integer;
};

static size_t offset_of(const struct event_key *key)
{
    int i = 0;
    while (strcmp(FIELDS[i].name, key->name) != 0) {
        i++;
        assert(i < COUNT_OF(FIELDS));
    }
    return FIELDS[i].offset;
}

static double get_member(const struct object *object, const struct event_key *key)
{
    union member member;
    memcpy(&member, (const char *)object + offset_of(key), sizeof member);
    return key->type == EVENT_NUMBER ? (double)member.number : (double)member.integer;
}

static void set_member(struct object *object, const struct event_key *key, double value)
{
    union member member = {(float)value};
    if (key->type != EVENT_NUMBER)
        member.integer = (int32_t)value;
    memcpy((char *)object + offset_of(key), &member, sizeof member);
}

bool object_type_of(const struct event_form *form, enum object_type *type)
{
    for (*type = 0; *type < OBJECT_TYPE_COUNT; ++*type)
        if (strcmp(form->op, TYPES[*type].op) == 0)
            return true;
    return false;
}

int object_limit(const struct object *object)
{
    return TYPES[object->type].limit;
}

const struct event_form *object_form(const struct object *object, const struct event_grammar *grammar)
{
    enum object_type type;
    for (int i = 0; i < grammar->form_count; i++)
        if (object_type_of(&grammar->forms[i], &type) && (int32_t)type == object->type)
            return &grammar->forms[i];
    return NULL;
}

static bool has_a_shape_of_its_type(const struct object *object)
{
    return object->shape >= 0 && object->shape < SHAPE_COUNT &&
           (TYPES[object->type].shapes >> object->shape & 1);
}

static bool refuse_shape(const struct object *object, struct error *error)
{
    const char *allowed[SHAPE_COUNT + 1] = {NULL};
    for (int shape = 0, count = 0; shape < SHAPE_COUNT; shape++)
        if (TYPES[object->type].shapes >> shape & 1)
            allowed[count++] = SHAPE_WORDS[shape];
    return error_set_code(error, WRONG_SHAPE, TYPES[object->type].op, SHAPE_WORDS[object->shape], allowed);
}

bool object_update(struct object *object, const struct event_form *form, const struct event *event,
                   struct error *error)
{
    enum object_type type;
    object_type_of(form, &type);
    bool is_new = object->id == 0;
    if (!is_new && object->type != (int32_t)type)
        return error_set_code(error, WRONG_OBJECT_TYPE, object->id, TYPES[object->type].op, form->op);
    object->type = type;
    if (is_new)
        object->on = true; // whatever its type, as when it is loaded from a keyframe that lacks the field
    for (int i = 0; i < form->key_count; i++)
        if (is_new || event_gives(event, i))
            set_member(object, &form->keys[i], event->values[i]);
    if (is_new)
        object->shown = (struct point){object->x, object->y};

    if (!has_a_shape_of_its_type(object))
        return refuse_shape(object, error);
    if (object->shape == SHAPE_LENS && object->width > object->length)
        return error_set_code(error, LENS_TOO_WIDE, json_round_significant(object->width, 6),
                              json_round_significant(object->length, 6));
    return true;
}

bool point_is_valid(struct point point)
{
    return fabsf(point.x) <= 1e6F && fabsf(point.y) <= 1e6F;
}

bool object_is_valid(const struct object *object, const struct event_grammar *grammar)
{
    const struct event_form *form = object_form(object, grammar);
    if (!form || !has_a_shape_of_its_type(object) || !point_is_valid(object->shown))
        return false;
    if (!(object->age >= 0 && object->age <= 1) || object->point_count < 0 ||
        object->point_count > OBJECT_MAX_POINTS)
        return false;
    for (int i = 0; i < object->point_count; i++)
        if (!point_is_valid(object->points[i]))
            return false;
    for (int i = 0; i < form->key_count; i++)
        if (!grammar_allows(&form->keys[i], get_member(object, &form->keys[i])))
            return false;
    return true;
}

// Six figures, which is what was typed, without the noise of a float's last bits.
static double rounded(double value)
{
    return json_round_significant(value, 6);
}

double object_value(const struct object *object, const struct event_key *key)
{
    double value = get_member(object, key);
    return key->type == EVENT_NUMBER ? rounded(value) : value;
}

json_t *place_to_json(double place)
{
    return json_number(round(100 * fmax(fmin(place, WAVE_MAX_COORDINATE), -WAVE_MAX_COORDINATE)) / 100);
}

json_t *point_append_json(json_t *list, struct point point)
{
    json_array_append_new(list, json_number(round(10.0 * point.x) / 10));
    json_array_append_new(list, json_number(round(10.0 * point.y) / 10));
    return list;
}

json_t *object_to_json(const struct object *object, const struct event_grammar *grammar)
{
    const struct event_form *form = object_form(object, grammar);
    json_t *json = json_pack("{ss}", "op", form->op);
    for (const struct event_key *key = form->keys; key < form->keys + form->key_count; key++)
        json_object_set_new(json, key->name, event_key_json(key, object_value(object, key)));
    if (object->shape == SHAPE_PATH) {
        json_t *points = json_array();
        for (const struct point *point = object->points; point < object->points + object->point_count;
             point++)
            json_array_append_new(points, point_append_json(json_array(), *point));
        json_object_set_new(json, "points", points);
    }
    return json;
}
