#include "sheet/sheet.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "compute/compute.h"
#include "sheet/spec.h"

struct sheet *sheet_create(struct compute *compute, const struct sheet_spec *spec, struct error *error)
{
    if (compute_failed(compute, error))
        return NULL;
    void *state = spec->kind->create(compute, spec, error);
    if (!state) {
        if (compute_recover(compute))
            error_set_code(error, NO_MEMORY);
        return NULL;
    }
    struct sheet *sheet = memory_new(1, sizeof *sheet);
    int scale = sheet_spec_picture_scale(spec);
    sheet->spec = *spec;
    sheet->picture_width = spec->width * scale;
    sheet->picture_height = spec->height * scale;
    sheet->tile_count =
        picture_tiles_along(sheet->picture_width) * picture_tiles_along(sheet->picture_height);
    sheet->state = state;
    return sheet;
}

static void drop(struct snapshot *snapshot)
{
    if (snapshot)
        snapshot_free(snapshot);
    free(snapshot);
}

void sheet_destroy(struct sheet *sheet)
{
    if (!sheet)
        return;
    sheet->spec.kind->destroy(sheet->state);
    drop(sheet->saving);
    drop(sheet->prepared);
    free(sheet);
}

enum sheet_work sheet_work_left(const struct sheet *sheet)
{
    const struct sheet_kind *kind = sheet->spec.kind;
    return kind->work_left ? kind->work_left(sheet->state) : SHEET_WORK_DONE;
}

void sheet_continue_work(struct sheet *sheet)
{
    if (sheet->spec.kind->continue_work)
        sheet->spec.kind->continue_work(sheet->state);
}

bool sheet_apply(struct sheet *sheet, const struct event *event, struct error *error)
{
    assert(event->tick == sheet->tick && !sheet->mid_step);
    return sheet->spec.kind->apply(sheet->state, event, error);
}

bool sheet_step_until(struct sheet *sheet, int64_t until_us)
{
    const struct sheet_kind *kind = sheet->spec.kind;
    if (!sheet_at_rest(sheet)) {
        do
            sheet->mid_step = !kind->step_part(sheet->state, sheet->tick);
        while (sheet->mid_step && clock_now_us() < until_us);
    }
    sheet->tick += !sheet->mid_step;
    return !sheet->mid_step;
}

void sheet_advance(struct sheet *sheet, uint32_t tick)
{
    assert(tick >= sheet->tick);
    while (sheet->tick < tick && !sheet_at_rest(sheet))
        sheet_step_until(sheet, CLOCK_NEVER);
    sheet->tick = tick;
}

bool sheet_at_rest(const struct sheet *sheet)
{
    return !sheet->mid_step && sheet->spec.kind->at_rest(sheet->state);
}

void sheet_take_damage(struct sheet *sheet, uint8_t *tiles)
{
    sheet->spec.kind->take_damage(sheet->state, tiles);
}

void sheet_shade(struct sheet *sheet, const uint8_t *tiles)
{
    assert(!sheet->mid_step);
    sheet->spec.kind->shade(sheet->state, tiles);
}

bool sheet_collect(struct sheet *sheet, bool wait, struct picture *picture)
{
    return sheet->spec.kind->collect(sheet->state, wait, picture);
}

struct picture sheet_picture(struct sheet *sheet)
{
    uint8_t *every_tile = memset(memory_new(sheet->tile_count, 1), 1, sheet->tile_count);
    struct picture picture;
    sheet_shade(sheet, every_tile);
    if (!sheet_collect(sheet, true, &picture))
        picture = (struct picture){0};
    free(every_tile);
    return picture;
}

static void begin_saving(struct sheet *sheet, struct snapshot *snapshot)
{
    const struct sheet_kind *kind = sheet->spec.kind;
    assert(!sheet->mid_step);
    snapshot->tick = sheet->tick;
    (kind->save_begin ? kind->save_begin : kind->save)(sheet->state, snapshot);
}

// True if no save is under way any more.
static bool continue_saving(struct sheet *sheet, bool wait)
{
    return !sheet->spec.kind->save_continue || sheet->spec.kind->save_continue(sheet->state, wait);
}

void sheet_save(struct sheet *sheet, struct snapshot *snapshot)
{
    continue_saving(sheet, true);
    *snapshot = (struct snapshot){0};
    begin_saving(sheet, snapshot);
    continue_saving(sheet, true);
}

bool sheet_save_prepare(struct sheet *sheet)
{
    if (!sheet->prepared)
        sheet->prepared = memory_new(1, sizeof *sheet->prepared);
    return !sheet->spec.kind->save_prepare || sheet->spec.kind->save_prepare(sheet->state, sheet->prepared);
}

void sheet_save_begin(struct sheet *sheet)
{
    assert(!sheet->saving);
    sheet->saving = sheet->prepared ? sheet->prepared : memory_new(1, sizeof *sheet->saving);
    sheet->prepared = NULL;
    begin_saving(sheet, sheet->saving);
}

struct snapshot *sheet_save_continue(struct sheet *sheet, bool wait)
{
    if (!continue_saving(sheet, wait))
        return NULL;
    struct snapshot *snapshot = sheet->saving;
    sheet->saving = NULL;
    return snapshot;
}

bool sheet_load_part(struct sheet *sheet, const struct snapshot *snapshot, bool *done, struct error *error)
{
    const struct sheet_kind *kind = sheet->spec.kind;
    sheet->tick = snapshot->tick;
    *done = true;
    return kind->load_part ? kind->load_part(sheet->state, snapshot, sheet->loaded_parts++, done, error)
                           : kind->load(sheet->state, snapshot, error);
}

bool sheet_load(struct sheet *sheet, const struct snapshot *snapshot, struct error *error)
{
    for (bool done = false; !done;)
        if (!sheet_load_part(sheet, snapshot, &done, error))
            return false;
    return true;
}

bool sheet_share_part(struct sheet *sheet, struct sheet *original, int part)
{
    const struct sheet_kind *kind = sheet->spec.kind;
    bool comparable = original && original->spec.kind == kind;
    return !kind->share_part || kind->share_part(sheet->state, comparable ? original->state : NULL, part);
}

void sheet_hash(struct sheet *sheet, char hash[SNAPSHOT_HASH_SIZE])
{
    struct snapshot snapshot;
    sheet_save(sheet, &snapshot);
    snapshot_hash(&snapshot, hash);
    snapshot_free(&snapshot);
}

int sheet_find_field(const struct sheet_kind *kind, const char *name, struct error *error)
{
    for (int i = 0; kind->field_names[i]; i++)
        if (strcmp(kind->field_names[i], name) == 0)
            return i;
    error_set_code(error, UNKNOWN_FIELD, kind->name, name, kind->field_names);
    return -1;
}

bool sheet_read_field(struct sheet *sheet, const char *name, struct sheet_field *field, struct error *error)
{
    int index = sheet_find_field(sheet->spec.kind, name, error);
    if (index >= 0)
        sheet->spec.kind->read_field(sheet->state, index, field);
    return index >= 0;
}

json_t *sheet_describe(const struct sheet *sheet)
{
    return sheet->spec.kind->describe(sheet->state);
}
