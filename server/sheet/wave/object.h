// A thing placed on a wave sheet. protocol/waves.md gives the meaning of each property.
#pragma once

#include "event/event.h"

enum object_type {
    OBJECT_WALL,
    OBJECT_REGION,
    OBJECT_SOURCE,
    OBJECT_POTENTIAL,
    OBJECT_BOAT,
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

// Lengths are in cells, and angles in degrees clockwise from the x axis. Every member is 32 bits wide.
struct object {
    int32_t id, type, shape;
    float x, y, angle, length, width, thickness, scale;
    int32_t count; // slits
    float gap, spacing;

    int32_t finish; // a wall
    float index;    // a region
    float level;    // a potential

    float wavelength, amplitude, phase; // a source
    int32_t cycles, rest;
    float speed, heading; // a source or a boat
    float sigma, draught; // a boat

    // The rest is not set by events.
    struct point shown; // where a source or a boat was at the last step
    float age;          // cycles since a source was placed, up to the one that it takes to fade in
    int32_t point_count;
    struct point points[OBJECT_MAX_POINTS]; // of a path: from (x, y), before it is scaled and turned
};

// A grammar has a form for each type of object that its kind supports, whose keys name members of the struct.

// False if the op places no object.
bool object_type_of(const struct event_form *form, enum object_type *type);

// Applies an event of such a form. A new object, with an id of 0, takes every key; an old one only those
// given. On a refusal the object is left half changed, so pass a copy.
bool object_update(struct object *object, const struct event_form *form, const struct event *event,
                   struct error *error);

// Whether events of this grammar could have made it.
bool object_is_sound(const struct object *object, const struct event_grammar *grammar);

// A new reference to the event that would make it, and for a path its `points`.
json_t *object_to_json(const struct object *object, const struct event_grammar *grammar);

// Whether it shapes the medium or the potential, as against moving through it.
static inline bool object_is_scenery(const struct object *object)
{
    return object->type != OBJECT_SOURCE && object->type != OBJECT_BOAT;
}

// Whether a place read from a saved state is near enough to compute with.
bool point_is_sound(struct point point);
