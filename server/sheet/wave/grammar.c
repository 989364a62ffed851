#include "sheet/wave/grammar.h"

#include <math.h>

// In the order of enum object_shape.
const char *const SHAPE_WORDS[] = {"point", "line", "slits", "circle", "ellipse", "parabola", "path",
                                   "block", "disc", "lens",  "prism",  "trap",    NULL};

const struct event_key TRACE_KEYS[] = {ID_KEY, PLACE_KEY("x", true), PLACE_KEY("y", true)};
const struct event_key MOVE_KEYS[] = {POINTER_KEYS(true)};
const struct event_key UP_KEYS[] = {POINTER_KEYS(false)};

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
