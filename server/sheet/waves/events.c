// The events that all wave sheets share. A refusal comes before anything has changed.
#include <string.h>

#include "base/clock.h"
#include "base/rate_limiter.h"
#include "base/sentence.h"
#include "sheet/waves/outdate.h"
#include "sheet/waves/source_signal.h"
#include "sheet/waves/wave.h"

enum { MOST_TICKS_GRANTED = TICKS_PER_S };  // so that a held key cannot queue minutes of steps
static const float MARKER_SPACING = 0.003F; // of the sheet's width: six pixels of a projector

// The limit on a pupil's touches, over all of their pages. The burst admits touches that Wi-Fi has bunched
// up. Each pointer also has its own rate limit: see pointer_tap().
static const struct rate TOUCH_RATE = {16, US_PER_S / 8};

static struct point place_of(const struct event *event, int x_key)
{
    return (struct point){(float)event->values[x_key], (float)event->values[x_key + 1]};
}

static struct object *named_object(struct wave *wave, const struct event *event)
{
    return scene_find(&wave->state.scene, (int32_t)event->values[KEY_ID]);
}

// What a screen has accumulated is valid only for one arrangement of the objects.
static void note_change(struct wave *wave, const struct object *object)
{
    wave->state.geometry_changed |= object_is_geometry(object);
    if (object_is_geometry(object) || object->type == OBJECT_SCREEN)
        instruments_clear_screen(wave);
}

// Whether a screen's hits only come at another pace, so that those so far can stay.
static bool changes_only_pace(const struct object *old, const struct object *object)
{
    return old->type == OBJECT_SCREEN && old->pace > 0 && object->pace > 0 && object->x == old->x &&
           object->y == old->y && object->angle == old->angle && object->length == old->length &&
           object->hits == old->hits;
}

static bool place_object(struct wave *wave, const struct event_form *form, const struct event *event,
                         struct error *error)
{
    const struct object *old = named_object(wave, event);
    struct object object = old ? *old : (struct object){0};
    if (!object_update(&object, form, event, error))
        return false;
    if (object.type == OBJECT_PROTRACTOR)
        object.outdated = false;
    if (old && object.type == OBJECT_SOURCE)
        source_signal_retune(&object, old, wave->state.travelled);
    bool keeps_screen = old && changes_only_pace(old, &object);
    int limit = object_limit(&object);
    if (!old && limit > 0 && scene_count(&wave->state.scene, (enum object_type)object.type) >= limit)
        return limit > 1 ? error_set_code(error, TOO_MANY_OF_TYPE, limit, form->op)
                         : error_set_code(error, ONLY_ONE_OF_TYPE, form->op);
    if (!scene_put(&wave->state.scene, &object))
        return error_set_code(error, TOO_MANY_OBJECTS, SCENE_MAX_OBJECTS);
    if (!keeps_screen)
        note_change(wave, &object);
    return true;
}

static bool trace_path(struct wave *wave, const struct event *event, struct error *error)
{
    struct object *path = named_object(wave, event);
    if (!path || path->shape != SHAPE_PATH)
        return error_set_code(error, NO_SUCH_PATH, event->values[KEY_ID]);
    if (event->values[KEY_TRACE_LOCAL])
        scene_append_to_path(path, place_of(event, KEY_TRACE_X));
    else
        scene_extend_path(path, place_of(event, KEY_TRACE_X));
    note_change(wave, path);
    return true;
}

static bool send_pulse(struct wave *wave, const struct event *event, struct error *error)
{
    struct object *source = named_object(wave, event);
    if (!source || source->type != OBJECT_SOURCE)
        return error_set_code(error, NO_SUCH_SOURCE, event->values[KEY_ID]);
    source_signal_add_pulse(source);
    return true;
}

static bool remove_object(struct wave *wave, const struct event *event, struct error *error)
{
    const struct object *object = named_object(wave, event);
    if (!object)
        return error_set_code(error, NO_SUCH_OBJECT, event->values[KEY_ID]);
    note_change(wave, object);
    if (object->type == OBJECT_STOPWATCH)
        wave->state.instruments.stopwatch = 0;
    scene_info_remove_sliders_of(&wave->state.info, object->id);
    scene_remove(&wave->state.scene, object->id);
    return true;
}

static bool order_object(struct wave *wave, const struct event *event, struct error *error)
{
    const struct object *object = named_object(wave, event);
    if (!object)
        return error_set_code(error, NO_SUCH_OBJECT, event->values[KEY_ID]);
    note_change(wave, object);
    scene_order(&wave->state.scene, object, (int32_t)event->values[KEY_ORDER_PLACE]);
    return true;
}

static void calm(struct wave *wave)
{
    wave->physics->calm(wave);
    wave->state.disturbed = wave->state.flight_outdated = false;
    wave->state.flight = wave->state.travelled = 0;
    instruments_clear(wave);
    for (int i = 0; i < wave->state.scene.count; i++)
        source_signal_restart(&wave->state.scene.objects[i]);
}

static void clear(struct wave *wave)
{
    struct wave_state *state = &wave->state;
    memset(&state->scene, 0, sizeof state->scene);
    memset(&state->info, 0, sizeof state->info);
    marker_wipe(&state->marker);
    state->instruments.stopwatch = 0;
    state->geometry_changed = true;
    calm(wave);
}

static bool apply_control(struct wave *wave, const struct event_form *form, const struct event *event,
                          struct error *error)
{
    struct wave_state *state = &wave->state;
    enum object_type type;
    switch (event->op) {
    case OP_SET:
        for (int i = 0; i < form->key_count; i++)
            if (event_gives(event, i))
                state->settings[i] = event->values[i];
        return true;
    case OP_RESET:
        wave_reset_settings(wave);
        clear(wave);
        return true;
    case OP_CLEAR:
        clear(wave);
        return true;
    case OP_WIPE:
        if (event_gives(event, 0))
            marker_remove(&state->marker, (uint32_t)event->values[0]);
        else
            marker_wipe(&state->marker);
        return true;
    case OP_ZERO:
        state->instruments.stopwatch = 0;
        return true;
    case OP_TITLE:
    case OP_HINT:
        memcpy(event->op == OP_TITLE ? state->info.title : state->info.hint, event->text, sizeof event->text);
        return true;
    case OP_SLIDER:
        return scene_info_put_slider(wave, event, error);
    case OP_CALM:
        calm(wave);
        return true;
    case OP_STEP:
        state->ticks_granted += state->settings[SET_PAUSED] && state->ticks_granted < MOST_TICKS_GRANTED;
        return true;
    case OP_REMOVE:
        return remove_object(wave, event, error);
    default:
        if (form->keys == TRACE_KEYS)
            return trace_path(wave, event, error);
        if (form->keys == ORDER_KEYS)
            return order_object(wave, event, error);
        if (form->keys == PULSE_KEYS)
            return send_pulse(wave, event, error);
        if (form->keys == OUTDATE_KEYS)
            return outdate_apply(wave, event, error);
        if (strcmp(form->op, "revert") == 0)
            return original_revert(wave, event->tick, error);
        return !object_type_of(form, &type) || place_object(wave, form, event, error);
    }
}

static void draw_marker_stroke(struct wave *wave, const struct event *event, struct pointer *pointer)
{
    struct marker_strokes *marker = &wave->state.marker;
    double color = event->values[KEY_COLOR];
    if (event->op == OP_DOWN)
        pointer->marker_stroke =
            marker_begin(marker, color == EVENT_WHITE ? 0xffffff : (uint32_t)color, pointer->at);
    else if (event->op == OP_CANCEL)
        marker_remove(marker, pointer->marker_stroke);
    else
        pointer->marker_stroke = marker_extend(marker, pointer->marker_stroke, pointer->at,
                                               MARKER_SPACING * (float)wave->spec.width);
}

// Samples of a stroke that is not under way are ignored: its `down` may have been refused.
static bool apply_stroke(struct wave *wave, const struct event_form *form, const struct event *event,
                         struct error *error)
{
    struct pointers *pointers = &wave->state.pointers;
    struct pointer *pointer = event->op == OP_DOWN
                                  ? pointers_press(pointers, event->who, event->tick, place_of(event, KEY_X))
                                  : pointers_find(pointers, event->who);
    if (!pointer)
        return event->op != OP_DOWN || error_set_code(error, TOO_MANY_HANDS, POINTERS_MAX);
    if (event_gives(event, KEY_X) && event_gives(event, KEY_Y))
        pointer->at = place_of(event, KEY_X);
    if (event->op == OP_DOWN) {
        pointer->tool = (uint32_t)event->values[KEY_TOOL];
        pointer->gentle = (uint32_t)event->values[KEY_GENTLE];
    }
    if (pointer->tool == TOOL_MARKER)
        draw_marker_stroke(wave, event, pointer);
    else
        wave->physics->apply(wave, event, pointer);
    pointer->down = form->stroke != EVENT_STROKE_ENDS;
    return true;
}

static bool apply_event(struct wave *wave, const struct event *event, struct error *error)
{
    const struct event_form *form = &wave->spec.kind->grammar->forms[event->op];
    wave->damaged = wave->readings.stale = true;
    wave->drawn = false;
    if (form->stroke != EVENT_NO_STROKE)
        return apply_stroke(wave, form, event, error);
    if (!apply_control(wave, form, event, error))
        return false;
    instruments_follow_scene(&wave->state.instruments, &wave->state.scene);
    wave->physics->apply(wave, event, NULL);
    return true;
}

bool wave_apply(void *state, const struct event *event, struct error *error)
{
    struct wave *wave = state;
    if (!apply_event(wave, event, error))
        return false;
    original_note(&wave->original, wave->spec.kind->grammar, event);
    return true;
}

bool wave_admit(struct event *event, struct rate_limiter *limiter, int64_t now_us, struct error *error)
{
    if (event->op != OP_DOWN)
        return true;
    if (event->values[KEY_TOOL] != TOOL_TOUCH)
        return error_set_code(error, DROPS_ONLY);
    if (!rate_limiter_take(limiter, TOUCH_RATE, now_us))
        return error_set_code(error, TOO_MANY_DROPS);
    event->values[KEY_GENTLE] = true;
    event->given |= 1U << KEY_GENTLE;
    return true;
}

void wave_list_follow_ups(void *state, const struct event *event, struct buffer *events)
{
    struct wave *wave = state;
    const struct event_grammar *grammar = wave->spec.kind->grammar;
    if (grammar->forms[event->op].stroke != EVENT_NO_STROKE)
        return;
    struct outdated outdated = outdate_predict(wave, event);
    for (int i = 0; i < outdated.count; i++) {
        struct event outdate;
        event_init(grammar, "outdate", &outdate);
        outdate.who = event->who;
        outdate.values[KEY_ID] = outdated.ids[i];
        outdate.given = outdated.ids[i] ? 1U << KEY_ID : 0;
        buffer_append(events, &outdate, sizeof outdate);
    }
}
