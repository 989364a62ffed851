// What the three wave kinds share: settings, the scene, pointers, instruments, pausing, the picture, saving
// and loading. A kind's state begins with a `struct wave`, and its `struct wave_physics` supplies the rest.
#pragma once

#include "compute/compute.h"
#include "sheet/kind.h"
#include "sheet/waves/grammar.h"
#include "sheet/waves/original.h"
#include "sheet/waves/pointer.h"
#include "sheet/waves/readings.h"
#include "sheet/waves/scene_info.h"
#include "sheet/waves/units.h"

struct wave;

// A whole field that is part of the state. Outside a step, a kernel may store to it only at its own cell.
struct wave_plane {
    const char *name;
    struct compute_field *field;
    int width, height;
    float least, most; // a saved value outside these is refused
};

enum { WAVE_MAX_PLANES = 10 };

struct wave_physics {
    // Sees every event that was not refused, but a marker's, after the shared code has. `pointer` is the
    // pointer of a stroke's event.
    void (*apply)(struct wave *wave, const struct event *event, struct pointer *pointer);
    // Once a tick for each pointer that is down and holds no marker, paused or not. May be NULL.
    void (*drag)(struct wave *wave, struct pointer *pointer, uint32_t tick);
    // These two work in parts of some milliseconds, which are numbered from 0, and return true after the
    // last. The first redraws the walls, regions or potentials, and may be NULL if the kind has none. The
    // second moves the waves on by one tick's worth, and tells instruments_record().
    bool (*rebuild)(struct wave *wave, int part);
    bool (*advance)(struct wave *wave, uint32_t tick, int part);
    void (*calm)(struct wave *wave);
    // Whether a setting keeps making waves. May be NULL.
    bool (*is_driven)(const struct wave *wave);
    // Shades the whole image.
    void (*draw)(struct wave *wave);
    // Returns how many.
    int (*list_planes)(struct wave *wave, struct wave_plane planes[WAVE_MAX_PLANES]);
    // Brings up to date the rows of the instrument data that are not part of the state.
    void (*measure)(struct wave *wave);
    // For the instruments' tables. An abstract scene has only cells and its own time, in any system.
    struct wave_units (*units)(const struct wave *wave, enum unit_system system);
    bool cell_changes_waves; // the setting `cell` is part of the physics, and not only of the units

    // Only for a kind with a particle: the event that it remembers in order to repeat it, and the mean
    // kinetic energy of the packet that this throws.
    const struct event_form *launch_form;
    double (*kinetic_energy)(const struct wave *wave);
    // The id of the potential past which the packet counts as transmitted, or 0.
    int32_t (*last_barrier)(const struct wave *wave);
};

// The state, apart from the fields. A new member needs a row in the tables of save.c.
struct wave_state {
    double settings[EVENT_MAX_KEYS]; // by key of `set`
    double travelled;                // cells, by a ripple since the water was calm
    double launch[EVENT_MAX_KEYS];   // the last event of physics->launch_form, by key
    double flight;                   // the time since then
    struct instruments instruments;
    struct scene_info info;
    uint32_t drift_steps_left; // steps left in which a ripple tank's mean level is brought back to zero
    uint32_t steps;            // taken so far, modulo 2^32
    uint32_t step_credit;      // towards the next step, in slow motion
    uint32_t ticks_granted;    // by `step`, while paused
    uint32_t disturbed;        // the fields may hold waves
    uint32_t geometry_changed; // and the fields do not know yet
    struct scene scene;
    struct pointers pointers;
    struct marker_strokes marker;
    uint32_t flight_outdated; // the packet in flight was thrown into another scene than this
};

struct wave {
    const struct wave_physics *physics;
    struct compute *compute;
    struct sheet_spec spec;
    struct wave_state state;
    struct original original;
    struct compute_field *image;
    struct compute_readback *readback;
    int image_width, image_height;
    bool damaged;
    bool drawn; // the image shows the state as it is
    struct compute_field *instrument_data;
    struct readings readings;
    int rebuilt_parts, advanced_parts;             // of the step that is under way
    struct compute_field *saving[WAVE_MAX_PLANES]; // the fields of the last save, then NULL
};

// `wave` must be zeroed.
void wave_init(struct wave *wave, const struct wave_physics *physics, struct compute *compute,
               const struct sheet_spec *spec);
void wave_free(struct wave *wave);

// For a kind that transforms its fields: false, with the reason, unless both sides are powers of two.
bool wave_check_fft_size(const struct sheet_spec *spec, struct error *error);

static inline bool wave_has_particle(const struct wave *wave)
{
    return wave->physics->launch_form != NULL;
}

// The row of the instrument data that a screen shows.
static inline enum instrument_row wave_screen_row(const struct wave *wave)
{
    return wave_has_particle(wave) ? ROW_GATHERED : ROW_INTENSITY;
}

// A new object with the keys of the packet that `fire` throws.
json_t *wave_describe_packet(const struct wave *wave);

// Puts the settings other than `conceal`, and any packet, back as they are on a new sheet.
void wave_reset_settings(struct wave *wave);

// Brings the fields up to date with the walls, regions and potentials, as is done before every step.
void wave_update_geometry(struct wave *wave);

// How many whole steps fall in this tick, when there are `per_tick` at full speed.
int wave_steps_due(struct wave *wave, int per_tick);

// Copies a part of any save that is under way, and waits for the GPU to do so. True if none is left.
bool wave_save_part(struct wave *wave);

// Fills in a sheet_field from the sheet's part of a field.
void wave_read(const struct wave *wave, struct compute_field *from, int margin, struct sheet_field *field);

// The calls of struct sheet_kind that all three have in common.
bool wave_admit(struct event *event, struct rate_limiter *limiter, int64_t now_us, struct error *error);
void wave_list_follow_ups(void *state, const struct event *event, struct buffer *events);
bool wave_apply(void *state, const struct event *event, struct error *error);
bool wave_step_part(void *state, uint32_t tick);
bool wave_at_rest(void *state);
void wave_take_damage(void *state, uint8_t *tiles);
void wave_shade(void *state, const uint8_t *tiles);
bool wave_collect(void *state, bool wait, struct picture *picture);
void wave_save_begin(void *state, struct snapshot *snapshot);
bool wave_save_continue(void *state, bool wait);
bool wave_load_part(void *state, const struct snapshot *snapshot, int part, bool *done, struct error *error);
json_t *wave_describe(void *state);
json_t *wave_read_instruments(void *state, bool whole);

#define WAVE_SHEET_CALLS                                                                                    \
    .traits = {.encoder = SHEET_ENCODER_WHOLE_FRAME, .changes_everywhere = true, .pauses_unwatched = true}, \
    .admit = wave_admit, .list_follow_ups = wave_list_follow_ups, .apply = wave_apply,                      \
    .step_part = wave_step_part, .at_rest = wave_at_rest, .take_damage = wave_take_damage,                  \
    .shade = wave_shade, .collect = wave_collect, .save_begin = wave_save_begin,                            \
    .save_continue = wave_save_continue, .load_part = wave_load_part, .describe = wave_describe,            \
    .read_instruments = wave_read_instruments
