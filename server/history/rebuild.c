#include "history/rebuild.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "compute/compute.h"
#include "sheet/spec.h"

static bool read_next(struct rebuild *rebuild, struct error *error)
{
    enum log_item item =
        log_read_event(&rebuild->reader, rebuild->sheet->spec.kind->grammar, &rebuild->next, error);
    rebuild->has_next = item == LOG_EVENT;
    rebuild->next.tick += rebuild->tick_offset;
    return item != LOG_INVALID || error_set(error, "the log cannot be read: %s", error->text);
}

struct rebuild *rebuild_begin(const struct branch_reader *branch_reader, const struct sheet_spec *spec,
                              uint32_t tick, struct compute *compute)
{
    struct rebuild *rebuild = memory_new(1, sizeof *rebuild);
    rebuild->branch_reader = branch_reader;
    rebuild->spec = *spec;
    rebuild->compute = compute;
    rebuild->latest = tick;
    return rebuild;
}

static bool load_part(struct rebuild *rebuild, struct error *error)
{
    if (rebuild->has_snapshot)
        return sheet_load_part(rebuild->sheet, &rebuild->snapshot, &rebuild->loaded, error);
    return branch_reader_read_plane(rebuild->branch_reader, rebuild->keyframe, &rebuild->snapshot,
                                    &rebuild->has_snapshot, error);
}

// `error` says why the keyframe cannot be loaded.
static bool skip_keyframe(struct rebuild *rebuild, struct error *error)
{
    const struct branch_reader *reader = rebuild->branch_reader;
    const struct sheet_spec *spec = &rebuild->spec;
    error_set(error, "the keyframe at tick %u cannot be loaded: %s", rebuild->keyframe.tick, error->text);
    log_warning("keyframe.damaged", "%s: sheet %u: %s", room_file_path(reader->file), reader->sheet,
                error->text);
    if (!sheet_model_is_supported(spec)) {
        rebuild->lacks_keyframe = true;
        return error_set(error, "%s; %s model %d made it, so its log would not give the same picture",
                         error->text, spec->kind->name, spec->model);
    }
    rebuild->skipped_keyframe = true;
    sheet_destroy(rebuild->sheet); // it may be half loaded
    snapshot_free(&rebuild->snapshot);
    rebuild->sheet = NULL;
    rebuild->loaded = rebuild->has_snapshot = false;
    rebuild->latest = rebuild->keyframe.tick - 1;
    return true;
}

bool rebuild_load(struct rebuild *rebuild, struct error *error)
{
    if (!rebuild->sheet) {
        if (!branch_reader_find_keyframe(rebuild->branch_reader, rebuild->latest, &rebuild->keyframe,
                                         error) ||
            !(rebuild->sheet = sheet_create(rebuild->compute, &rebuild->spec, error)))
            return false;
        rebuild->loaded = rebuild->keyframe.tick == 0;
    } else if (!load_part(rebuild, error)) {
        return skip_keyframe(rebuild, error);
    }
    if (!rebuild->loaded)
        return true;
    snapshot_free(&rebuild->snapshot);
    rebuild->reader.tick = rebuild->keyframe.tick;
    rebuild->reader.file = branch_reader_open_log(rebuild->branch_reader, rebuild->keyframe.tick, LAST_TICK);
    return read_next(rebuild, error);
}

static bool load_all(struct rebuild *rebuild, struct error *error)
{
    while (!rebuild->loaded)
        if (!rebuild_load(rebuild, error))
            return false;
    return true;
}

struct rebuild *rebuild_open(const struct branch_reader *branch_reader, const struct sheet_spec *spec,
                             uint32_t tick, struct compute *compute, struct error *error)
{
    struct rebuild *rebuild = rebuild_begin(branch_reader, spec, tick, compute);
    if (load_all(rebuild, error))
        return rebuild;
    rebuild_close(rebuild);
    return NULL;
}

struct rebuild *rebuild_open_log(FILE *log, struct compute *compute, struct error *error)
{
    struct rebuild *rebuild = memory_new(1, sizeof *rebuild);
    rebuild->reader.file = log;
    json_t *header = log_read_header(&rebuild->reader, error);
    rebuild->loaded = header && sheet_spec_from_json(header, &rebuild->spec, error) &&
                      (rebuild->sheet = sheet_create(compute, &rebuild->spec, error)) &&
                      read_next(rebuild, error);
    json_decref(header);
    if (rebuild->loaded)
        return rebuild;
    rebuild_close(rebuild);
    return NULL;
}

void rebuild_close(struct rebuild *rebuild)
{
    if (!rebuild)
        return;
    if (rebuild->reader.file)
        fclose(rebuild->reader.file);
    sheet_destroy(rebuild->sheet);
    snapshot_free(&rebuild->snapshot);
    free(rebuild);
}

bool rebuild_splice(struct rebuild *rebuild, const struct branch_reader *branch_reader, uint32_t from,
                    struct error *error)
{
    fclose(rebuild->reader.file);
    memset(&rebuild->reader, 0, sizeof rebuild->reader);
    rebuild->reader.tick = from;
    rebuild->reader.file = branch_reader_open_log(branch_reader, from, LAST_TICK);
    rebuild->tick_offset = rebuild->sheet->tick - from;
    return read_next(rebuild, error);
}

// A room logs only events that its sheet accepted, so only a later model can refuse one. Such an event is
// skipped, rather than failing the whole sheet.
static bool apply_next(struct rebuild *rebuild, struct error *error)
{
    if (rebuild->apply)
        return rebuild->apply(rebuild->context, &rebuild->next, error);
    sheet_apply(rebuild->sheet, &rebuild->next, error);
    return true;
}

bool rebuild_step(struct rebuild *rebuild, uint32_t until, struct error *error)
{
    struct sheet *sheet = rebuild->sheet;
    bool resting = sheet_at_rest(sheet);
    while (rebuild->has_next && rebuild->next.tick == sheet->tick) {
        if (!apply_next(rebuild, error) || !read_next(rebuild, error))
            return false;
        resting = false;
    }
    uint32_t next_event = rebuild->has_next && rebuild->next.tick < until ? rebuild->next.tick : until;
    sheet_advance(sheet, resting ? next_event : sheet->tick + 1);
    return true;
}

bool rebuild_finish(struct rebuild *rebuild, struct progress *progress, struct snapshot *snapshot,
                    struct error *error)
{
    *snapshot = (struct snapshot){0};
    uint32_t tick = rebuild->latest; // before a skipped keyframe lowers it
    if (!load_all(rebuild, error))
        return false;
    struct sheet *sheet = rebuild->sheet;
    for (uint32_t first = sheet->tick; sheet->tick < tick;)
        if (!progress_report(progress, sheet->tick - first, tick - first, error) ||
            !rebuild_step(rebuild, tick, error))
            return false;
    sheet_save(sheet, snapshot);
    return !compute_failed(rebuild->compute, error);
}

bool rebuild_snapshot(const struct branch_reader *branch_reader, const struct sheet_spec *spec, uint32_t tick,
                      struct compute *compute, struct progress *progress, struct snapshot *snapshot,
                      struct error *error)
{
    struct rebuild *rebuild = rebuild_begin(branch_reader, spec, tick, compute);
    bool ok = rebuild_finish(rebuild, progress, snapshot, error);
    rebuild_close(rebuild);
    return ok;
}
