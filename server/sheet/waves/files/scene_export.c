#include "sheet/waves/files/scene_export.h"

#include "event/json.h"
#include "sheet/waves/exact_math.h"

// Takes over the caller's reference to the event.
static void print_event(json_t *event, struct buffer *lines)
{
    json_t *line = json_pack("{si}", "tick", 0);
    json_object_update_new(line, event);
    json_print_line(line, lines);
}

static json_t *without_defaults(json_t *event, const struct event_form *form)
{
    for (const struct event_key *key = form->keys; key < form->keys + form->key_count; key++) {
        json_t *usual = event_key_json(key, key->fallback);
        if (!key->required && json_equal(json_object_get(event, key->name), usual))
            json_object_del(event, key->name);
        json_decref(usual);
    }
    return event;
}

static json_t *event_at(const char *op, struct point at)
{
    return json_pack("{ss so so}", "op", op, "x", place_to_json(at.x), "y", place_to_json(at.y));
}

static void print_text(const char *op, const char *text, struct buffer *lines)
{
    if (text[0])
        print_event(json_pack("{ss ss}", "op", op, "text", text), lines);
}

static void print_settings(const struct wave *wave, struct buffer *lines)
{
    const struct event_form *form = &wave->spec.kind->grammar->forms[OP_SET];
    json_t *set = json_pack("{ss}", "op", form->op);
    grammar_add_values(set, form, wave->state.settings);
    json_object_del(set, form->keys[SET_PAUSED].name);
    print_event(without_defaults(set, form), lines);
}

static void print_object(const struct object *object, const struct event_grammar *grammar,
                         struct buffer *lines)
{
    const struct event_form *form = object_form(object, grammar);
    json_t *event = object_to_json(object, grammar);
    json_object_del(event, "points");
    print_event(without_defaults(event, form), lines);
    if (object->type == OBJECT_PROTRACTOR && object->outdated)
        print_event(json_pack("{ss si}", "op", "outdate", "id", object->id), lines);
    for (int i = 0; object->shape == SHAPE_PATH && i < object->point_count; i++) {
        json_t *trace = event_at("trace", scene_path_point(object, i));
        json_object_set_new(trace, "id", json_integer(object->id));
        print_event(trace, lines);
    }
}

static void print_marker_stroke(const struct marker_stroke *stroke, struct buffer *lines)
{
    json_t *down = event_at("down", stroke->points[0]);
    json_object_set_new(down, "tool", json_string("marker"));
    json_object_set_new(down, "color", json_sprintf("#%06x", stroke->color));
    print_event(down, lines);
    for (int i = 1; i < stroke->point_count; i++)
        print_event(event_at("move", stroke->points[i]), lines);
    print_event(json_pack("{ss}", "op", "up"), lines);
}

void scene_export_print(const struct wave *wave, struct buffer *lines)
{
    const struct wave_state *state = &wave->state;
    print_text("title", state->info.title, lines);
    print_text("hint", state->info.hint, lines);
    print_settings(wave, lines);
    for (int i = 0; i < state->scene.count; i++)
        print_object(&state->scene.objects[i], wave->spec.kind->grammar, lines);
    if (wave_has_particle(wave)) {
        json_t *fire = json_pack("{ss}", "op", wave->physics->launch_form->op);
        grammar_add_values(fire, wave->physics->launch_form, state->launch);
        print_event(fire, lines);
    }
    for (int i = 0; i < SCENE_MAX_SLIDERS; i++)
        if (state->info.sliders[i].label[0])
            print_event(slider_to_json(&state->info.sliders[i]), lines);
    for (int i = 0; i < state->marker.count; i++)
        print_marker_stroke(&state->marker.strokes[i], lines);
}

// A new object with all that editing can change.
static json_t *editable_parts(struct wave *wave)
{
    static const char *const VIEWING_SETTINGS[] = {"paused", "slow", "view", "brightness", "conceal"};
    const struct wave_state *state = &wave->state;
    json_t *parts = wave_describe(wave);
    json_object_del(parts, "original");
    for (int i = 0; i < COUNT_OF(VIEWING_SETTINGS); i++)
        json_object_del(parts, VIEWING_SETTINGS[i]);
    for (int i = 0; i < state->scene.count; i++) {
        const struct object *object = &state->scene.objects[i];
        json_t *keys = json_array_get(json_object_get(parts, "objects"), (size_t)i);
        struct phasor heading = exact_phasor(object->heading / 360.0);
        if (object->speed * heading.re != 0)
            json_object_del(keys, "x");
        if (object->speed * heading.im != 0)
            json_object_del(keys, "y");
    }
    json_t *marker = json_array();
    for (int i = 0; i < state->marker.count; i++) {
        json_t *stroke = marker_stroke_to_json(&state->marker.strokes[i]);
        json_object_del(stroke, "number");
        json_array_append_new(marker, stroke);
    }
    json_object_set_new(parts, "marks", marker);
    return parts;
}

bool scene_export_is_same(struct wave *one, struct wave *other)
{
    json_t *parts[] = {editable_parts(one), editable_parts(other)};
    bool alike = json_equal(parts[0], parts[1]);
    json_decref(parts[0]);
    json_decref(parts[1]);
    return alike;
}
