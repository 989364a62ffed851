#include "sheet/waves/grammar.h"

#include <math.h>

#include "sheet/waves/scene.h"

// In the order of enum object_shape.
const char *const SHAPE_WORDS[] = {"point", "line", "slits", "circle", "ellipse", "parabola", "path",
                                   "block", "disc", "lens",  "prism",  "trap",    NULL};

const struct event_key TRACE_KEYS[] = {ID_KEY, PLACE_KEY("x", true), PLACE_KEY("y", true),
                                       FLAG_KEY("local", false)};
const struct event_key MOVE_KEYS[] = {POINTER_KEYS(true)};
const struct event_key UP_KEYS[] = {POINTER_KEYS(false)};
const struct event_key TEXT_KEYS[] = {{.name = "text", .type = EVENT_TEXT, .required = true}};

const struct event_key PROBE_KEYS[] = {OBJECT_KEYS};
const struct event_key RULER_KEYS[] = {OBJECT_KEYS, LINE_KEYS};
const struct event_key PROTRACTOR_KEYS[] = {OBJECT_KEYS, LINE_KEYS, NUMBER_KEY("spread", -360, 360, 45)};
const struct event_key STOPWATCH_KEYS[] = {OBJECT_KEYS, FLAG_KEY("running", false)};
const struct event_key OUTDATE_KEYS[] = {INTEGER_KEY("id", 0, INT32_MAX, 0)};
const struct event_key ORDER_KEYS[] = {ID_KEY, INTEGER_KEY("place", 0, SCENE_MAX_OBJECTS - 1, 0)};
const struct event_key PULSE_KEYS[] = {ID_KEY};
const struct event_key WIPE_KEYS[] = {INTEGER_KEY("number", 1, INT32_MAX, 1)};

// The numeric keys of every kind's objects, settings and packets. Saved states hold indices into this.
static const char *const SLIDER_KEY_WORDS[] = {
    "x",      "y",       "angle",   "length", "width",      "thickness", "scale", "count",
    "gap",    "spacing", "index",   "level",  "wavelength", "amplitude", "phase", "cycles",
    "rest",   "speed",   "heading", "sigma",  "draught",    "spread",    "hits",  "brightness",
    "slow",   "damping", "steps",   "cell",   "depth",      "tension",   "rate",  "rain",
    "repeat", "kx",      "ky",      "taper",  "frequency",  "pace",      NULL,
};

const struct event_key SLIDER_KEYS[] = {
    INTEGER_KEY("slot", 1, 3, 1),         {.name = "label", .type = EVENT_TEXT, .required = true},
    INTEGER_KEY("id", 0, INT32_MAX, 0),   INTEGER_KEY("also", 0, INT32_MAX, 0),
    WORD_KEY("key", SLIDER_KEY_WORDS, 0), NUMBER_KEY("min", -1e5, 1e5, 0),
    NUMBER_KEY("max", -1e5, 1e5, 1),      NUMBER_KEY("step", 1e-9, 1e5, 1),
};

bool grammar_allows(const struct event_key *key, double value)
{
    // Objects hold floats, and rounding to one may carry a value just past its limit.
    if (key->type == EVENT_NUMBER)
        return (float)value >= (float)key->min && (float)value <= (float)key->max;
    double most = key->type == EVENT_FLAG ? 1 : key->max;
    for (int i = 0; key->type == EVENT_WORD && key->words[i]; i++)
        most = i;
    return value == floor(value) && value >= key->min && value <= most;
}

bool grammar_allows_all(const struct event_form *form, const double *values)
{
    for (int i = 0; i < form->key_count; i++)
        if (!grammar_allows(&form->keys[i], values[i]))
            return false;
    return true;
}

void grammar_add_values(json_t *object, const struct event_form *form, const double *values)
{
    for (int i = 0; i < form->key_count; i++)
        json_object_set_new(object, form->keys[i].name, event_key_json(&form->keys[i], values[i]));
}
