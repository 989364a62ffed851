// A sheet of any kind. Its state is a pure function of its spec and the events applied to it, and live play
// and replay both come through here. Use it only on the thread that owns its `struct compute`.
#pragma once

#include "sheet/kind.h"

struct sheet {
    struct sheet_spec spec;
    uint32_t tick; // the steps taken so far
    int picture_width, picture_height, tile_count;
    void *state;               // the kind's own
    struct snapshot *saving;   // from sheet_save_begin until it is handed over
    struct snapshot *prepared; // by sheet_save_prepare
    int loaded_parts;
    bool mid_step; // see sheet_step_until
};

// NULL on error. If its fields find no memory, that is the sentence NO_MEMORY, and other sheets are unharmed.
struct sheet *sheet_create(struct compute *compute, const struct sheet_spec *spec, struct error *error);
void sheet_destroy(struct sheet *sheet);

// Creating a sheet or applying an event may leave work, which can be done a slice at a time: see kind.h.
enum sheet_work sheet_work_left(const struct sheet *sheet);
void sheet_continue_work(struct sheet *sheet);

// The event's tick must be the sheet's. A refused event changes nothing.
bool sheet_apply(struct sheet *sheet, const struct event *event, struct error *error);
// Steps until that tick. Ticks spent at rest cost nothing.
void sheet_advance(struct sheet *sheet, uint32_t tick);
// Begins or continues one step, and returns true once it is complete. After the clock passes `until_us` it
// may stop short. The sheet is then `mid_step`, and may only be stepped, advanced or destroyed.
bool sheet_step_until(struct sheet *sheet, int64_t until_us);
bool sheet_at_rest(const struct sheet *sheet);

// These update the picture a few tiles at a time, without waiting for a GPU: see kind.h.
void sheet_take_damage(struct sheet *sheet, uint8_t *tiles);
void sheet_shade(struct sheet *sheet, const uint8_t *tiles);
bool sheet_collect(struct sheet *sheet, bool wait, struct picture *picture);
// The whole picture, now. It holds until the next shading, and no shading may be under way.
// Its pixels are NULL if the back end has failed.
struct picture sheet_picture(struct sheet *sheet);

// These wait for the GPU.
void sheet_save(struct sheet *sheet, struct snapshot *snapshot);
bool sheet_load(struct sheet *sheet, const struct snapshot *snapshot, struct error *error);
void sheet_hash(struct sheet *sheet, char hash[SNAPSHOT_HASH_SIZE]);
bool sheet_read_field(struct sheet *sheet, const char *name, struct sheet_field *field, struct error *error);

// These save without delaying a tick. The snapshot is what sheet_save would have given at `begin`.
// Meanwhile the sheet may be used in every way, or destroyed, but one such save must end before the next.
void sheet_save_begin(struct sheet *sheet);
// Optional, before `begin`: a millisecond or two of work that makes the tick after it cheaper. True when no
// more is needed.
bool sheet_save_prepare(struct sheet *sheet);
// Copies for a millisecond or two. Returns NULL until the snapshot is whole, which takes some tens of calls,
// and then gives it to the caller, for snapshot_free and free. With `wait` it does all that is left.
struct snapshot *sheet_save_continue(struct sheet *sheet, bool wait);

// Loads a new sheet a few milliseconds at a time. Call it with the same snapshot until it sets `done`.
// Until then, and after a failure, the sheet may only be destroyed.
bool sheet_load_part(struct sheet *sheet, const struct snapshot *snapshot, bool *done, struct error *error);

// Lets a copy that has just been loaded share memory with equal copies and with `original`, which may be
// NULL, until it changes. Call it with parts from 0, a few milliseconds each, until it returns true.
bool sheet_share_part(struct sheet *sheet, struct sheet *original, int part);

// The index of a kind's field. -1, and an error that lists the fields, if it has none of that name.
int sheet_find_field(const struct sheet_kind *kind, const char *name, struct error *error);
// A new object with the sheet's current settings.
json_t *sheet_describe(const struct sheet *sheet);
