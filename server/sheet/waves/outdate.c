#include "sheet/waves/outdate.h"

#include <string.h>

#include "base/sentence.h"

enum { FLIGHT_ID = 0 }; // in place of an id

static bool changes_setting(const struct wave *wave, const struct event *event, const char *name)
{
    if (event->op != OP_SET)
        return false;
    int key = event_find_key(&wave->spec.kind->grammar->forms[OP_SET], name);
    return key >= 0 && event_gives(event, key) && event->values[key] != wave->state.settings[key];
}

// Whether the event gives any key of the object another value. Switching a source off or on moves no ray.
static bool changes_object(const struct object *old, const struct event_form *form, const struct event *event)
{
    for (int i = 0; i < form->key_count; i++)
        if (event_gives(event, i) && strcmp(form->keys[i].name, "on") != 0 &&
            (float)event->values[i] != (float)object_value(old, &form->keys[i]))
            return true;
    return false;
}

// The object that the event places, changes or removes. Its id is 0 if there is none.
static struct object subject_of(struct wave *wave, const struct event *event)
{
    const struct event_form *form = &wave->spec.kind->grammar->forms[event->op];
    enum object_type type;
    bool places = object_type_of(form, &type);
    if (!places && form->keys != TRACE_KEYS && form->keys != ORDER_KEYS) // `remove` has the first of these
        return (struct object){0};
    int32_t id = (int32_t)event->values[KEY_ID];
    const struct object *old = scene_find(&wave->state.scene, id);
    if (!old)
        return places ? (struct object){.id = id, .type = (int32_t)type} : (struct object){0};
    return !places || changes_object(old, form, event) ? *old : (struct object){0};
}

struct outdated outdate_predict(struct wave *wave, const struct event *event)
{
    const struct wave_state *state = &wave->state;
    struct outdated outdated = {0};
    struct object subject = subject_of(wave, event);
    enum object_type type;
    bool places = object_type_of(&wave->spec.kind->grammar->forms[event->op], &type);
    bool rescales = wave->physics->cell_changes_waves &&
                    changes_setting(wave, event, "cell"); // which moves a probe, in metres
    bool redirects = (subject.id != 0 && !object_is_instrument(&subject)) || rescales ||
                     changes_setting(wave, event, "depth") || changes_setting(wave, event, "tension");

    for (const struct object *object = state->scene.objects;
         object < state->scene.objects + state->scene.count; object++) {
        bool moves = rescales || (places && object->id == subject.id);
        if ((object->type == OBJECT_PROBE && moves &&
             instruments_count_samples(&state->instruments, object) > 0) ||
            (object->type == OBJECT_PROTRACTOR && redirects && !object->outdated))
            outdated.ids[outdated.count++] = object->id;
    }
    if (wave_has_particle(wave) && state->flight > 0 && !state->flight_outdated &&
        (redirects || changes_setting(wave, event, "edge")))
        outdated.ids[outdated.count++] = FLIGHT_ID;
    return outdated;
}

bool outdate_apply(struct wave *wave, const struct event *event, struct error *error)
{
    int32_t id = (int32_t)event->values[KEY_ID];
    struct object *object = scene_find(&wave->state.scene, id);
    if (id == FLIGHT_ID && wave_has_particle(wave))
        wave->state.flight_outdated = true;
    else if (object && object->type == OBJECT_PROBE)
        instruments_clear_trace(&wave->state.instruments, object);
    else if (object && object->type == OBJECT_PROTRACTOR)
        object->outdated = true;
    else
        return error_set_code(error, NO_SUCH_INSTRUMENT, id);
    return true;
}

bool outdate_is_marked(const struct wave *wave, const struct object *object)
{
    return (object->type == OBJECT_PROTRACTOR && object->outdated) ||
           (object->type == OBJECT_SECTION && wave->state.flight_outdated);
}
