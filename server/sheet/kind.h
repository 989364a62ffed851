// What a kind of sheet provides; docs/architecture.md says how to add one. The rest of the server reaches it
// through sheet.h.
//
// Every call that takes a state comes on the thread that owns its `struct compute`.
#pragma once

#include "event/event.h"
#include "sheet/picture.h"
#include "sheet/snapshot.h"

struct compute;
struct rate_limiter;

// The properties that are fixed when a sheet is made. They are a log's header.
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

// What the brush of an open stroke carries.
struct sheet_brush {
    uint32_t who;
    // The paint that it has picked up looks, when laid, like this 0xRRGGBB at this opacity over bare paper.
    uint32_t rgb;
    float opacity;
    float left; // the share of its own load that has not run out
};

// How a kind's picture is best sent to viewers.
enum sheet_encoder {
    SHEET_ENCODER_CELLS,       // small parts change at a time, so only those are sent
    SHEET_ENCODER_WHOLE_FRAME, // everything moves, so each frame is sent whole
};

// What is left of the work of creating a sheet, or of its last event.
enum sheet_work { SHEET_WORK_DONE, SHEET_WORK_READY, SHEET_WORK_AWAITS_GPU };

// How the rest of the server should treat sheets of a kind. None of this affects a sheet's state.
struct sheet_traits {
    enum sheet_encoder encoder;
    // The whole picture changes at every step, and tiles of different ticks would not meet at their edges.
    // So all tiles are shaded and stored together, never a slice at a time.
    bool changes_everywhere;
    // It may never come to rest, so it is stepped only while someone watches.
    bool pauses_unwatched;
    // A step costs in proportion to the damaged tiles, so a sheet with few of them needs only one thread.
    bool cost_follows_damage;
    // The seed of every new sheet, where sheets of one seed share costly data. 0 gives each a random seed.
    uint32_t shared_seed;
    // The size of a person's own blank sheet. 0 means the size of the class's sheet.
    int own_sheet_width, own_sheet_height;
};

struct sheet_kind {
    const char *name;
    int model;        // the newest version of its physics
    int older_models; // how many of the versions before that it still simulates exactly
    const struct event_grammar *grammar;
    const char *const *field_names; // ends with NULL
    int default_width, default_height, min_side, max_side;
    int bytes_per_cell; // about how much memory a well-used sheet takes, apart from its picture
    struct sheet_traits traits;

    // Pixels of picture along one cell. NULL means 1.
    int (*picture_scale)(const struct sheet_spec *spec);

    // About how far, in cells, the paint of the stroke that this event begins lies from its path.
    // NULL means 0.
    double (*reach)(const struct sheet_spec *spec, const struct event *down);

    // Sees each live event of a painter who does not share the controls, and may weaken or refuse it.
    // `limiter` is that person's, on all of their pages. NULL admits every event as it is.
    bool (*admit)(struct event *event, struct rate_limiter *limiter, int64_t now_us, struct error *error);
    // Called before a live event is applied. True, with an event that the room must apply and log first, if
    // the sheet is to change to the newest model now. May be NULL.
    bool (*upgrade)(void *state, const struct event *event, struct event *upgrade);
    // Called before a live event is applied. Appends each `struct event` that the room must apply and log
    // right after it, unless it is refused. The sheet refuses none of those. May be NULL.
    void (*list_follow_ups)(void *state, const struct event *event, struct buffer *events);

    // Fills in the event that gives a new sheet real units, when `add_sheet` asks for them. May be NULL.
    void (*choose_real_units)(struct event *event);

    // The spec is within the limits above. NULL on error.
    void *(*create)(struct compute *compute, const struct sheet_spec *spec, struct error *error);
    void (*destroy)(void *state);

    // A kind whose `create` or `apply` may be long does only a slice of the work there, and gives these.
    // `continue_work` does another slice, and never waits. Any call that needs the result first does all the
    // rest, except that `describe` may be out of date until then.
    enum sheet_work (*work_left)(void *state);
    void (*continue_work)(void *state);

    // The event has passed the grammar, and comes before the step of its tick. A refusal changes nothing.
    bool (*apply)(void *state, const struct event *event, struct error *error);
    // Each call does some milliseconds of the step, and the last returns true. Until then, only `work_left`,
    // `save_continue` and `destroy` may come between.
    bool (*step_part)(void *state, uint32_t tick);
    // True only if no step, at any tick, would change the state. It may turn true late, and never waits.
    bool (*at_rest)(void *state);

    // Adds to the set the tiles whose look may have changed since the last call.
    void (*take_damage)(void *state, uint8_t *tiles);
    // Starts bringing those tiles of the picture up to date, whether or not they are damaged. Each call is
    // followed by a successful `collect` before the next; steps may come between.
    void (*shade)(void *state, const uint8_t *tiles);
    // False if the tiles have not arrived, which after a wait means that the back end has failed. They show
    // the state at `shade`, and hold until the next one.
    bool (*collect)(void *state, bool wait, struct picture *picture);
    // Fills packed rows with the whole picture on a background other than paper, and leaves the picture of
    // `collect` alone. It waits, and is false if the back end has failed. A kind without paper leaves it out.
    bool (*shade_paint)(void *state, enum background background, uint32_t *pixels);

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

    // Makes a copy that has just been loaded share memory with equal copies, and with the sheet that it was
    // copied from, which may be NULL. No state changes. True after the last part. May be NULL.
    bool (*share_part)(void *state, void *original, int part);

    void (*read_field)(void *state, int index, struct sheet_field *field);

    // A new object with what a page's controls show: at least the current value of each key of `set`.
    json_t *(*describe)(void *state);
    // A number that changes whenever a part of a stroke changes what `describe` gives. May be NULL.
    int (*description_version)(void *state);
    // A new object with what the instruments show, `whole` or just what is new; NULL if nothing is.
    // It never waits. A kind without instruments leaves it out.
    json_t *(*read_instruments)(void *state, bool whole);
    // Appends a `struct sheet_brush` for each open stroke of a brush. It never waits: false means that they
    // are on their way, and a later call will get them. A kind without brushes leaves it out.
    bool (*read_brushes)(void *state, struct buffer *brushes);
};

// A sheet of a still older model is simulated with this one.
static inline int sheet_oldest_model(const struct sheet_kind *kind)
{
    return kind->model - kind->older_models;
}

// Whether the sheet's log still gives the picture that it did.
static inline bool sheet_model_is_supported(const struct sheet_spec *spec)
{
    return spec->model >= sheet_oldest_model(spec->kind);
}

// Every kind, then NULL.
extern const struct sheet_kind *const SHEET_KINDS[];
