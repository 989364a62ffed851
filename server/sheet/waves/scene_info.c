#include "sheet/waves/scene_info.h"

#include <assert.h>
#include <string.h>

#include "base/sentence.h"
#include "sheet/waves/wave.h"

static const struct event_form SLIDER_FORM = CONTROL_FORM("slider", SLIDER_KEYS);

// What a slider moves: a key of an event.
struct slider_target {
    const struct event_form *form;
    int key;
    double value; // at present
};

static const char *key_name(const struct slider *slider)
{
    return SLIDER_KEYS[SLIDER_KEY].words[(int)slider->values[SLIDER_KEY]];
}

static struct slider_target target_in(const struct event_form *form, const double *values, const char *name)
{
    int key = event_find_key(form, name);
    return (struct slider_target){form, key, key >= 0 ? values[key] : 0};
}

static bool find_setting(const struct wave *wave, const char *name, struct slider_target *target,
                         struct error *error)
{
    *target = target_in(&wave->spec.kind->grammar->forms[OP_SET], wave->state.settings, name);
    if (target->key < 0 && wave->physics->launch_form)
        *target = target_in(wave->physics->launch_form, wave->state.launch, name);
    return target->key >= 0 || error_set_code(error, UNKNOWN_SETTING, wave->spec.kind->name, name);
}

static bool find_target(struct wave *wave, double id, const char *name, struct slider_target *target,
                        struct error *error)
{
    if (id == 0)
        return find_setting(wave, name, target, error);
    const struct object *object = scene_find(&wave->state.scene, (int32_t)id);
    if (!object) {
        error_set_code(error, NO_SUCH_OBJECT, id);
        return false;
    }
    target->form = object_form(object, wave->spec.kind->grammar);
    target->key = event_find_key(target->form, name);
    if (target->key < 0) {
        error_set_code(error, UNKNOWN_OBJECT_KEY, target->form->op, name);
        return false;
    }
    target->value = object_value(object, &target->form->keys[target->key]);
    return true;
}

static bool check_slider(struct wave *wave, const struct slider *slider, struct error *error)
{
    const double *value = slider->values;
    struct slider_target target = {0}, also = {0};
    if (!find_target(wave, value[SLIDER_ID], key_name(slider), &target, error))
        return false;
    if (value[SLIDER_ALSO] != 0 && !find_target(wave, value[SLIDER_ALSO], key_name(slider), &also, error))
        return false;
    if (value[SLIDER_ALSO] != 0 && also.form != target.form)
        return error_set_code(error, SLIDER_TYPES_DIFFER);
    assert(target.form);
    const struct event_key *key = &target.form->keys[target.key];
    if (value[SLIDER_MIN] >= value[SLIDER_MAX] || !grammar_allows(key, value[SLIDER_MIN]) ||
        !grammar_allows(key, value[SLIDER_MAX]))
        return error_set_code(error, SLIDER_RANGE, key->name, key->min, key->max);
    return key->type != EVENT_INTEGER || value[SLIDER_STEP] == (int)value[SLIDER_STEP] ||
           error_set_code(error, SLIDER_STEP_NOT_WHOLE, key->name);
}

bool scene_info_put_slider(struct wave *wave, const struct event *event, struct error *error)
{
    struct slider slider = {0};
    if (event->text[0]) {
        memcpy(slider.values, event->values, sizeof slider.values);
        memcpy(slider.label, event->text, sizeof slider.label);
        if (!check_slider(wave, &slider, error))
            return false;
    }
    wave->state.info.sliders[(int)event->values[SLIDER_SLOT] - 1] = slider;
    return true;
}

void scene_info_remove_sliders_of(struct scene_info *info, int32_t id)
{
    for (struct slider *slider = info->sliders; slider < info->sliders + SCENE_MAX_SLIDERS; slider++)
        if (slider->values[SLIDER_ID] == id || slider->values[SLIDER_ALSO] == id)
            *slider = (struct slider){0};
}

bool scene_info_is_valid(const struct scene_info *info)
{
    for (const struct slider *slider = info->sliders; slider < info->sliders + SCENE_MAX_SLIDERS; slider++)
        if (!event_text_is_valid(slider->label) ||
            (slider->label[0] && !grammar_allows_all(&SLIDER_FORM, slider->values)))
            return false;
    return event_text_is_valid(info->title) && event_text_is_valid(info->hint);
}

json_t *slider_to_json(const struct slider *slider)
{
    json_t *json = json_pack("{ss}", "op", SLIDER_FORM.op);
    for (int i = 0; i < SLIDER_KEY_COUNT; i++) {
        const struct event_key *key = &SLIDER_KEYS[i];
        if (i == SLIDER_LABEL)
            json_object_set_new(json, key->name, json_string(slider->label));
        else if (slider->values[i] != 0 || (i != SLIDER_ID && i != SLIDER_ALSO))
            json_object_set_new(json, key->name, event_key_json(key, slider->values[i]));
    }
    return json;
}

static json_t *describe_slider(const struct slider *slider, struct slider_target target)
{
    json_t *json = slider_to_json(slider);
    json_t *ids = json_array();
    for (int i = SLIDER_ID; i <= SLIDER_ALSO; i++) {
        json_object_del(json, SLIDER_KEYS[i].name);
        if (slider->values[i] != 0)
            json_array_append_new(ids, json_integer((json_int_t)slider->values[i]));
    }
    json_object_set_new(json, "op", json_string(target.form->op));
    json_object_set_new(json, "ids", ids);
    json_object_set_new(json, "value", event_key_json(&target.form->keys[target.key], target.value));
    return json;
}

void scene_info_describe(struct wave *wave, json_t *description)
{
    const struct scene_info *info = &wave->state.info;
    json_t *sliders = json_array();
    for (const struct slider *slider = info->sliders; slider < info->sliders + SCENE_MAX_SLIDERS; slider++) {
        struct slider_target target = {0};
        struct error error;
        if (slider->label[0] &&
            find_target(wave, slider->values[SLIDER_ID], key_name(slider), &target, &error))
            json_array_append_new(sliders, describe_slider(slider, target));
    }
    json_object_set_new(description, "title", json_string(info->title));
    json_object_set_new(description, "hint", json_string(info->hint));
    json_object_set_new(description, "sliders", sliders);
}
