#include "sheet/spec.h"

#include <assert.h>

#include "base/sentence.h"
#include "event/json.h"
#include "event/log_reader.h"

enum { MAX_KINDS = 15 };

static const struct sheet_kind *take_kind(json_t *object, struct error *error)
{
    const char *names[MAX_KINDS + 1] = {0};
    for (int i = 0; SHEET_KINDS[i]; i++) {
        assert(i < MAX_KINDS);
        names[i] = SHEET_KINDS[i]->name;
    }
    const struct event_key key = {"kind", EVENT_WORD, .words = names};
    double index;
    return event_key_take(&key, object, &index, error) ? SHEET_KINDS[(int)index] : NULL;
}

bool sheet_spec_from_json(json_t *object, struct sheet_spec *spec, struct error *error)
{
    const struct sheet_kind *kind = take_kind(object, error);
    if (!kind)
        return false;

    enum { WIDTH, HEIGHT, SEED, MODEL, KEY_COUNT };
    const struct event_key keys[KEY_COUNT] = {
        {"width", EVENT_INTEGER, .min = kind->min_side, .max = kind->max_side,
         .fallback = kind->default_width},
        {"height", EVENT_INTEGER, .min = kind->min_side, .max = kind->max_side,
         .fallback = kind->default_height},
        {"seed", EVENT_INTEGER, .max = UINT32_MAX},
        {"model", EVENT_INTEGER, .max = 1e9, .fallback = kind->model},
    };
    double values[KEY_COUNT];
    for (int i = 0; i < KEY_COUNT; i++)
        if (!event_key_take(&keys[i], object, &values[i], error))
            return false;
    if (json_object_size(object) > 0)
        return error_set_code(error, UNKNOWN_SHEET_KEY, json_object_iter_key(json_object_iter(object)));
    if (values[MODEL] > kind->model)
        return error_set_code(error, MODEL_TOO_NEW, kind->name, values[MODEL], kind->model);

    *spec = (struct sheet_spec){kind, (int)values[WIDTH], (int)values[HEIGHT], (uint32_t)values[SEED],
                                (int)values[MODEL]};
    return true;
}

void sheet_spec_print(const struct sheet_spec *spec, struct buffer *line)
{
    json_print_line(json_pack("{si ss si si sI si}", "inkpond", LOG_VERSION, "kind", spec->kind->name,
                              "width", spec->width, "height", spec->height, "seed", (json_int_t)spec->seed,
                              "model", spec->model),
                    line);
}

int sheet_spec_picture_scale(const struct sheet_spec *spec)
{
    return spec->kind->picture_scale ? spec->kind->picture_scale(spec) : 1;
}

int64_t sheet_spec_memory(const struct sheet_spec *spec)
{
    enum { BYTES_PER_PIXEL = 12 }; // the picture, the feed's copy of it, and what is encoded from that
    enum { FIXED_BYTES = 1 << 20 };
    int64_t cells = (int64_t)spec->width * spec->height, scale = sheet_spec_picture_scale(spec);
    return FIXED_BYTES + cells * (spec->kind->bytes_per_cell + scale * scale * BYTES_PER_PIXEL);
}
