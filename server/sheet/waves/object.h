// An object that is placed on a wave sheet. protocol/waves.md gives the meaning of each property.
#pragma once

#include "event/event.h"
#include "sheet/record.h"

enum { MAX_PROBES = 2 };
enum { MAX_PULSES = 2 }; // one under way, and one waiting for it to end

// Keyframes store the numbers of types, shapes and finishes, so add new ones at the end.
enum object_type {
    OBJECT_WALL,
    OBJECT_REGION,
    OBJECT_POTENTIAL,
    OBJECT_SOURCE,
    OBJECT_BOAT,
    OBJECT_PROBE,
    OBJECT_SCREEN,
    OBJECT_SECTION,
    OBJECT_RULER,
    OBJECT_PROTRACTOR,
    OBJECT_STOPWATCH,
    OBJECT_TYPE_COUNT
};

enum object_shape {
    SHAPE_POINT,
    SHAPE_LINE,
    SHAPE_SLITS,
    SHAPE_CIRCLE,
    SHAPE_ELLIPSE,
    SHAPE_PARABOLA,
    SHAPE_PATH,
    SHAPE_BLOCK,
    SHAPE_DISC,
    SHAPE_LENS,
    SHAPE_PRISM,
    SHAPE_TRAP,
    SHAPE_COUNT,
};

enum wall_finish { WALL_FIXED, WALL_FREE, WALL_ABSORBING };

enum { OBJECT_MAX_POINTS = 128 };

struct point {
    float x, y;
};

// A row of a record table for an array of points, which is stored as x, y, x, y and so on.
// clang-format off
#define POINTS_FIELD(name, type, member) \
    {name, RECORD_F32, offsetof(type, member), sizeof(((type *)0)->member) / (sizeof(float)), .fallback = 0}
// clang-format on

// Lengths are in cells, and angles in degrees clockwise from the x axis. Every member that an event
// sets is 32 bits wide.
struct object {
    int32_t id, type, shape;
    float x, y, angle, length, width, thickness, scale;
    int32_t count; // slits
    float gap, spacing;

    int32_t finish;   // a wall
    int32_t outdated; // a protractor, from `outdate` until it is next changed
    float index;      // a region
    float level;      // a potential

    float wavelength, amplitude, phase, taper; // a source
    int32_t cycles, rest;
    float frequency; // cycles a step, or 0 if `wavelength` sets it
    int32_t on;
    float speed, heading; // a source or a boat
    float sigma, draught; // a boat

    float hits, pace; // a quantum screen
    float spread;     // a protractor
    int32_t running;  // a stopwatch

    // The rest is not set by events.
    struct point shown; // where a source or a boat was at the last step
    float age;          // cycles since a source was placed, up to the one that it takes to fade in
    float muted;        // how far a source has faded out, from 0 to 1
    int32_t pulses;     // from the op `pulse`, that are under way or waiting
    double into_pulse;  // cycles of the first of those
    double periods;     // cycles that a source with a frequency has run for
    float lead;         // cycles by which one without is still out of step, since it lost its frequency
    int32_t point_count;
    struct point points[OBJECT_MAX_POINTS]; // of a path: from (x, y), before it is scaled and turned
};

extern const struct record_layout OBJECT_LAYOUT;

// A grammar has a form for each type of object that its kind supports, whose keys name members of the struct.

// False if the op places no object.
bool object_type_of(const struct event_form *form, enum object_type *type);

// Applies an event of such a form. A new object, with an id of 0, takes every key; an old one only those
// given. On a refusal the object is left half changed, so pass a copy.
bool object_update(struct object *object, const struct event_form *form, const struct event *event,
                   struct error *error);

// Whether events of this grammar could have made it.
bool object_is_valid(const struct object *object, const struct event_grammar *grammar);

// A new reference to the event that would make it, and for a path its `points`.
json_t *object_to_json(const struct object *object, const struct event_grammar *grammar);

// NULL if the grammar has none for its type.
const struct event_form *object_form(const struct object *object, const struct event_grammar *grammar);

// The value of a key of that form, to the six figures that were typed.
double object_value(const struct object *object, const struct event_key *key);

// How many of its type a sheet holds, or 0 if only the limit on all objects applies.
int object_limit(const struct object *object);

// Whether it shapes the medium or the potential.
static inline bool object_is_geometry(const struct object *object)
{
    return object->type <= OBJECT_POTENTIAL;
}

static inline bool object_is_instrument(const struct object *object)
{
    return object->type >= OBJECT_PROBE;
}

// Whether the sheet's time must run for it, even on still water.
static inline bool object_is_active(const struct object *object)
{
    return object->type == OBJECT_SOURCE || object->type == OBJECT_BOAT || object->running;
}

// Whether a point from a saved state is close enough to the sheet to be safe to compute with.
bool point_is_valid(struct point point);

// A new reference to a coordinate, to a hundredth of a cell and within the range of an event's.
json_t *place_to_json(double place);

// Appends x and y, to a tenth of a cell. Returns the list.
json_t *point_append_json(json_t *list, struct point point);
