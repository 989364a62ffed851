// What a kind of sheet provides; docs/architecture.md says how to add one. The rest of the server reaches it
// through sheet.h.
//
// Every call that takes a state comes on the thread that owns its `struct compute`.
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

    // About how far, in cells, the marks of the stroke that this event begins lie from its path.
    // NULL means 0.
    double (*reach)(const struct sheet_spec *spec, const struct event *down);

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
    // False if the tiles have not arrived, which after a wait means that the back end has failed. They show
    // the moment of `shade`, and hold until the next one.
    bool (*collect)(void *state, bool wait, struct picture *picture);

    // These may wait for the GPU. Saving changes nothing, and equal states save equal bytes, whatever the
    // back end, the active set or the history of shading. `load` comes once, on a new sheet, and trusts
    // nothing in the snapshot.
    void (*save)(void *state, struct snapshot *snapshot);
    bool (*load)(void *state, const struct snapshot *snapshot, struct error *error);
    // A kind whose state is large gives these in place of `save` and `load`: see sheet.h. `save_begin` gets
    // the snapshot that `save_prepare` has had, if that was called at all. Parts are numbered from 0.
    bool (*save_prepare)(void *state, struct snapshot *snapshot);
    void (*save_begin)(void *state, struct snapshot *snapshot);
    bool (*save_continue)(void *state, bool wait);
    bool (*load_part)(void *state, const struct snapshot *snapshot, int part, bool *done,
                      struct error *error);

    void (*read_field)(void *state, int index, struct sheet_field *field);

    // A new object with what a page's controls show: at least the current value of each key of `set`.
    json_t *(*describe)(void *state);
    // A new object with what the instruments show, `whole` or just what is new; NULL if nothing is.
    // It never waits. A kind without instruments leaves it out.
    json_t *(*read_instruments)(void *state, bool whole);
};

// Every kind, then NULL.
extern const struct sheet_kind *const SHEET_KINDS[];
