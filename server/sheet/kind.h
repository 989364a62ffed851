// What a kind of sheet provides. A kind is a folder here that builds a library sheet_NAME, a folder of
// kernels in shaders/, and a line in kinds.c. The rest of the server reaches it through sheet.h.
//
// Every call comes on the thread that owns the `struct compute`.
#pragma once

#include "event/event.h"
#include "sheet/picture.h"
#include "sheet/snapshot.h"

struct compute;

// All that is fixed when a sheet is made: a log's header.
struct sheet_spec {
    const struct sheet_kind *kind;
    int width, height; // cells
    uint32_t seed;
    int model;
};

// A field as float32, rows first, channels together.
struct sheet_field {
    float *values; // the caller frees it
    int width, height, channels;
};

struct sheet_kind {
    const char *name;
    int model; // the version of its physics
    const struct event_grammar *grammar;
    const char *const *field_names; // ends with NULL
    int default_width, default_height, min_side, max_side;
    bool moves_everywhere; // true of waves: sent a whole tick at a time, and paused while nobody watches

    // Pixels of picture along one cell. NULL means 1.
    int (*picture_scale)(const struct sheet_spec *spec);

    // The spec is within the limits above. NULL on error.
    void *(*create)(struct compute *compute, const struct sheet_spec *spec, struct error *error);
    void (*destroy)(void *state);

    // The event has passed the grammar, and comes before the step of its tick. A refusal changes nothing.
    bool (*apply)(void *state, const struct event *event, struct error *error);
    void (*step)(void *state, uint32_t tick);
    // True only if no step, at any tick, would change the state. It may turn true late, and never waits.
    bool (*at_rest)(void *state);

    // Adds to the set the tiles whose look may have changed since the last call.
    void (*take_damage)(void *state, uint8_t *tiles);
    // Starts bringing those tiles of the picture up to date, whether or not they are damaged. Each call is
    // followed by a successful `collect` before the next; steps may come between.
    void (*shade)(void *state, const uint8_t *tiles);
    // False if the tiles have not arrived and `wait` is false. They show the moment of `shade`, and hold
    // until the next one.
    bool (*collect)(void *state, bool wait, struct picture *picture);

    // These may wait for the GPU. Saving changes nothing, and equal states save equal bytes, whatever the
    // back end, the active set or the history of shading. `load` comes once, on a new sheet, and trusts
    // nothing in the snapshot.
    void (*save)(void *state, struct snapshot *snapshot);
    bool (*load)(void *state, const struct snapshot *snapshot, struct error *error);
    void (*read_field)(void *state, int index, struct sheet_field *field);

    // A new object with what a page's controls show: at least the current value of each key of `set`.
    json_t *(*describe)(void *state);
};

// Every kind, then NULL.
extern const struct sheet_kind *const SHEET_KINDS[];
