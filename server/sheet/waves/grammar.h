// The events that all wave sheets share, as pieces from which each kind builds its grammar.
// protocol/waves.md describes them.
#pragma once

#include "base/memory.h"
#include "event/event.h"

// A kind's own forms follow these.
enum wave_op {
    OP_SET,
    OP_CALM,
    OP_CLEAR,
    OP_STEP,
    OP_REMOVE,
    OP_DOWN,
    OP_MOVE,
    OP_UP,
    OP_CANCEL,
    OP_RESET,
    OP_WIPE,
    OP_ZERO,
    OP_TITLE,
    OP_HINT,
    OP_SLIDER,
    WAVE_OP_COUNT
};

// A kind's own keys of `set` follow these. Keyframes store a word as its index, so add new words at the end.
enum wave_setting { SET_EDGE, SET_VIEW, SET_BRIGHTNESS, SET_PAUSED, SET_SLOW, WAVE_SETTING_COUNT };

// The first keys of a pointer's events, and of any other that happens at a place.
enum { KEY_X, KEY_Y, KEY_PRESSURE, KEY_MS, KEY_TOOL, KEY_COLOR, KEY_GENTLE };

// The values of KEY_TOOL. The first disturbs the field in the kind's own way. The last has no name in events:
// a boat is launched once the pointer moves.
enum tool { TOOL_TOUCH, TOOL_MARKER, TOOL_BOAT, TOOL_BOAT_AFLOAT };

enum {
    SLIDER_SLOT,
    SLIDER_LABEL,
    SLIDER_ID,
    SLIDER_ALSO,
    SLIDER_KEY,
    SLIDER_MIN,
    SLIDER_MAX,
    SLIDER_STEP,
    SLIDER_KEY_COUNT
};

// The keys of `remove`, `outdate`, `pulse`, `trace` and `order`. An object's form also starts with its id.
enum { KEY_ID, KEY_TRACE_X, KEY_TRACE_Y, KEY_TRACE_LOCAL };
enum { KEY_ORDER_PLACE = KEY_ID + 1 };

enum { WAVE_MAX_COORDINATE = 8192 }; // cells from the origin, for anything that has a place

extern const char *const SHAPE_WORDS[];

// clang-format off
#define RANGE(key, of_type, least, most) .name = (key), .type = (of_type), .min = (least), .max = (most)
#define NUMBER_KEY(key, least, most, otherwise) {RANGE(key, EVENT_NUMBER, least, most), .fallback = (otherwise)}
#define INTEGER_KEY(key, least, most, otherwise) {RANGE(key, EVENT_INTEGER, least, most), .fallback = (otherwise)}
#define WORD_KEY(key, list, otherwise) {.name = (key), .type = EVENT_WORD, .words = (list), .fallback = (otherwise)}
#define FLAG_KEY(key, otherwise) {.name = (key), .type = EVENT_FLAG, .fallback = (otherwise)}
#define ID_KEY {RANGE("id", EVENT_INTEGER, 1, INT32_MAX), .required = true}
#define PLACE_KEY(key, needed) \
    {RANGE(key, EVENT_NUMBER, -WAVE_MAX_COORDINATE, WAVE_MAX_COORDINATE), .steps_per_unit = 1000, .required = (needed)}

// Metres or seconds, of any size from an atom's to a sea's.
#define SCALE_KEY(key, least, otherwise) \
    {RANGE(key, EVENT_NUMBER, least, 1e4), .steps_per_unit = 1e30, .figures = 9, .fallback = (otherwise)}

// Every kind's `set` has this, after the keys that version 1 had.
#define CONCEAL_KEY {.name = "conceal", .type = EVENT_FLAG, .for_hosts = true}

#define WAVE_SETTING_KEYS(edges, views)     \
    WORD_KEY("edge", edges, 0),             \
    WORD_KEY("view", views, 0),             \
    NUMBER_KEY("brightness", 0.01, 100, 1), \
    FLAG_KEY("paused", false),              \
    INTEGER_KEY("slow", 1, 64, 1)

// Clients send pressure and time with every sample. Waves take no notice of them.
#define POINTER_KEYS(needed)           \
    PLACE_KEY("x", needed),            \
    PLACE_KEY("y", needed),            \
    NUMBER_KEY("pressure", 0, 1, 0.5), \
    NUMBER_KEY("ms", 0, 1e9, 0)

#define TOUCH_KEYS(tools)                                         \
    POINTER_KEYS(true),                                           \
    WORD_KEY("tool", tools, TOOL_TOUCH),                          \
    {.name = "color", .type = EVENT_COLOR, .fallback = 0xffd83d}, \
    FLAG_KEY("gentle", false)

#define OBJECT_KEYS ID_KEY, PLACE_KEY("x", false), PLACE_KEY("y", false)

#define LINE_KEYS NUMBER_KEY("angle", -360, 360, 0), NUMBER_KEY("length", 1, WAVE_MAX_COORDINATE, 200)
#define SHAPE_KEYS(usual_shape) WORD_KEY("shape", SHAPE_WORDS, usual_shape), LINE_KEYS

// Thinner than two cells, a slanting wall would leak between its corners.
#define OUTLINE_KEYS                            \
    NUMBER_KEY("width", 1, WAVE_MAX_COORDINATE, 100), \
    NUMBER_KEY("thickness", 2, 512, 4),         \
    NUMBER_KEY("scale", 0.1, 10, 1),            \
    INTEGER_KEY("count", 1, 64, 2),             \
    NUMBER_KEY("gap", 1, 1024, 12),             \
    NUMBER_KEY("spacing", 1, 1024, 64)

#define CONTROL_FORM(op, keys) {op, keys, COUNT_OF(keys), EVENT_NO_STROKE, EVENT_FOR_SHARERS}
#define BARE_FORM(op) {op, NULL, 0, EVENT_NO_STROKE, EVENT_FOR_SHARERS}

#define WAVE_FORMS(set_keys, down_keys, who_may_touch)                             \
    CONTROL_FORM("set", set_keys),                                                    \
    BARE_FORM("calm"),                                                             \
    BARE_FORM("clear"),                                                            \
    BARE_FORM("step"),                                                             \
    {"remove", TRACE_KEYS, 1, EVENT_NO_STROKE, EVENT_FOR_SHARERS},                   \
    {"down", down_keys, COUNT_OF(down_keys), EVENT_STROKE_BEGINS, who_may_touch},  \
    {"move", MOVE_KEYS, COUNT_OF(MOVE_KEYS), EVENT_STROKE_GOES_ON, who_may_touch}, \
    {"up", UP_KEYS, COUNT_OF(UP_KEYS), EVENT_STROKE_ENDS, who_may_touch},          \
    {"cancel", NULL, 0, EVENT_STROKE_ENDS, who_may_touch},                         \
    BARE_FORM("reset"),                                                            \
    CONTROL_FORM("wipe", WIPE_KEYS),                                               \
    BARE_FORM("zero"),                                                             \
    CONTROL_FORM("title", TEXT_KEYS),                                                 \
    CONTROL_FORM("hint", TEXT_KEYS),                                                  \
    CONTROL_FORM("slider", SLIDER_KEYS)

// Every kind's grammar has these, after its own forms of version 1.
#define INSTRUMENT_FORMS(screen_keys)            \
    CONTROL_FORM("probe", PROBE_KEYS),           \
    CONTROL_FORM("screen", screen_keys),         \
    CONTROL_FORM("ruler", RULER_KEYS),           \
    CONTROL_FORM("protractor", PROTRACTOR_KEYS), \
    CONTROL_FORM("stopwatch", STOPWATCH_KEYS),   \
    CONTROL_FORM("outdate", OUTDATE_KEYS),       \
    CONTROL_FORM("order", ORDER_KEYS),           \
    BARE_FORM("revert"),                         \
    {"bookmark", NULL, 0, EVENT_NO_STROKE, EVENT_FOR_HOSTS}
// clang-format on

extern const struct event_key TRACE_KEYS[4], MOVE_KEYS[4], UP_KEYS[4], TEXT_KEYS[1],
    SLIDER_KEYS[SLIDER_KEY_COUNT];
extern const struct event_key PROBE_KEYS[3], RULER_KEYS[5], PROTRACTOR_KEYS[6], STOPWATCH_KEYS[4];
extern const struct event_key OUTDATE_KEYS[1], ORDER_KEYS[2], PULSE_KEYS[1], WIPE_KEYS[1];

// Whether a saved value is one that an event could have given the key.
bool grammar_allows(const struct event_key *key, double value);
bool grammar_allows_all(const struct event_form *form, const double *values);

// Gives the object a member for each key of the form.
void grammar_add_values(json_t *object, const struct event_form *form, const double *values);
