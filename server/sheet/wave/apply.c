// The events that all wave sheets share. A refusal comes before anything has changed.
#include <string.h>

#include "sheet/wave/wave.h"

enum { MOST_TICKS_GRANTED = TICKS_PER_S }; // so that a held key cannot queue minutes of steps

static struct point place_of(const struct event *event, int x_key)
{
    return (struct point){(float)event->values[x_key], (float)event->values[x_key + 1]};
}

static struct object *named_object(struct wave *wave, const struct event *event)
{
    return scene_find(&wave->state.scene, (int32_t)event->values[KEY_ID]);
}

static bool place_object(struct wave *wave, const struct event_form *form, const struct event *event,
                         struct error *error)
{
    const struct object *old = named_object(wave, event);
    struct object object = old ? *old : (struct object){0};
    if (!object_update(&object, form, event, error))
        return false;
    if (!scene_put(&wave->state.scene, &object))
        return error_set(error, "a sheet holds at most %d objects", SCENE_MAX_OBJECTS);
    wave->state.scenery_changed |= object_is_scenery(&object);
    return true;
}

static bool trace_path(struct wave *wave, const struct event *event, struct error *error)
{
    struct object *path = named_object(wave, event);
    if (!path || path->shape != SHAPE_PATH)
        return error_set(error, "there is no path with the id %.0f", event->values[KEY_ID]);
    scene_extend_path(path, place_of(event, KEY_TRACE_X));
    wave->state.scenery_changed = true;
    return true;
}

static bool remove_object(struct wave *wave, const struct event *event, struct error *error)
{
    const struct object *object = named_object(wave, event);
    if (!object)
        return error_set(error, "there is no object with the id %.0f", event->values[KEY_ID]);
    wave->state.scenery_changed |= object_is_scenery(object);
    scene_remove(&wave->state.scene, object->id);
    return true;
}

static void calm(struct wave *wave)
{
    wave->model->calm(wave);
    wave->state.stirred = false;
    for (int i = 0; i < wave->state.scene.count; i++)
        wave->state.scene.objects[i].age = 0; // sources fade in again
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
    case OP_CLEAR:
        memset(&state->scene, 0, sizeof state->scene);
        state->scenery_changed = true;
        calm(wave);
        return true;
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
        return !object_type_of(form, &type) || place_object(wave, form, event, error);
    }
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
        return event->op != OP_DOWN ||
               error_set(error, "at most %d hands can touch a sheet at once", POINTERS_MAX);
    if (event_gives(event, KEY_X) && event_gives(event, KEY_Y))
        pointer->at = place_of(event, KEY_X);
    wave->model->apply(wave, event, pointer);
    pointer->down = form->stroke != EVENT_STROKE_ENDS;
    return true;
}

bool wave_apply(void *state, const struct event *event, struct error *error)
{
    struct wave *wave = state;
    const struct event_form *form = &wave->spec.kind->grammar->forms[event->op];
    wave->damaged = true;
    if (form->stroke != EVENT_NO_STROKE)
        return apply_stroke(wave, form, event, error);
    if (!apply_control(wave, form, event, error))
        return false;
    wave->model->apply(wave, event, NULL);
    return true;
}
