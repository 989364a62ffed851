#include "event/event.h"

#include <assert.h>
#include <string.h>

#include "base/sentence.h"
#include "event/json.h"

int event_find_key(const struct event_form *form, const char *name)
{
    for (int i = 0; i < form->key_count; i++)
        if (strcmp(form->keys[i].name, name) == 0)
            return i;
    return -1;
}

bool event_init(const struct event_grammar *grammar, const char *op, struct event *event)
{
    for (int i = 0; i < grammar->form_count; i++) {
        const struct event_form *form = &grammar->forms[i];
        if (strcmp(form->op, op) != 0)
            continue;
        assert(form->key_count <= EVENT_MAX_KEYS);
        *event = (struct event){.op = i};
        for (int key = 0; key < form->key_count; key++)
            event->values[key] = form->keys[key].fallback;
        return true;
    }
    return false;
}

bool event_from_json(const struct event_grammar *grammar, json_t *object, struct event *event,
                     struct error *error)
{
    const char *op = json_string_value(json_object_get(object, "op"));
    if (!op)
        return error_set_code(error, OP_MISSING);
    if (!event_init(grammar, op, event))
        return error_set_code(error, UNKNOWN_OP, op);

    const struct event_form *form = &grammar->forms[event->op];
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        if (strcmp(name, "op") != 0 && event_find_key(form, name) < 0)
            return error_set_code(error, UNKNOWN_KEY, op, name);
    }
    for (int key = 0; key < form->key_count; key++) {
        value = json_object_get(object, form->keys[key].name);
        if (!event_key_read(&form->keys[key], value, &event->values[key], error))
            return false;
        if (value)
            event->given |= 1u << key;
        if (value && form->keys[key].type == EVENT_TEXT)
            memcpy(event->text, json_string_value(value), json_string_length(value));
    }
    return true;
}

bool event_needs_host(const struct event_form *form, const struct event *event)
{
    for (int key = 0; key < form->key_count; key++)
        if (form->keys[key].for_hosts && event_gives(event, key))
            return true;
    return false;
}

bool event_position(const struct event_grammar *grammar, const struct event *event, double *x, double *y)
{
    const struct event_form *form = &grammar->forms[event->op];
    int x_key = event_find_key(form, "x"), y_key = event_find_key(form, "y");
    if (x_key < 0 || y_key < 0 || !event_gives(event, x_key) || !event_gives(event, y_key))
        return false;
    *x = event->values[x_key];
    *y = event->values[y_key];
    return true;
}

void event_print(const struct event_grammar *grammar, const struct event *event, struct buffer *line)
{
    const struct event_form *form = &grammar->forms[event->op];
    json_t *object = json_pack("{sI sI ss}", "tick", (json_int_t)event->tick, "who", (json_int_t)event->who,
                               "op", form->op);
    for (int key = 0; key < form->key_count; key++)
        if (event_gives(event, key))
            json_object_set_new(object, form->keys[key].name,
                                form->keys[key].type == EVENT_TEXT
                                    ? json_string(event->text)
                                    : event_key_json(&form->keys[key], event->values[key]));
    json_print_line(object, line);
}
