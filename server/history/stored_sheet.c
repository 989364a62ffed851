#include "history/stored_sheet.h"

#include "history/rebuild.h"

static bool rebuild_state(const struct branch_reader *reader, const struct sheet_spec *spec,
                          struct compute *compute, struct progress *progress, struct stored_sheet *stored,
                          struct error *error)
{
    struct rebuild *rebuild = rebuild_begin(reader, spec, stored->end, compute);
    bool rebuilt = rebuild_finish(rebuild, progress, &stored->snapshot, error);
    if (rebuild->lacks_keyframe) {
        stored->outcome = LOAD_FAILED;
        stored->failure = *error;
    } else if (rebuild->skipped_keyframe) {
        stored->outcome = LOAD_REBUILT;
    } else if (!sheet_model_is_supported(spec) && stored->keyframe_tick < stored->end) {
        stored->outcome = LOAD_RESIMULATED;
    }
    rebuild_close(rebuild);
    return rebuilt || stored->outcome == LOAD_FAILED;
}

bool stored_sheet_locate(struct room_file *file, uint32_t sheet, struct stored_sheet *stored,
                         struct error *error)
{
    *stored = (struct stored_sheet){0};
    struct branch_reader reader;
    struct keyframe_id keyframe = {0};
    uint32_t last_strip = LAST_TICK;
    bool ok = branch_reader_open_sheet(&reader, file, sheet, error) &&
              branch_reader_read_end(&reader, &stored->end, error) &&
              branch_reader_find_keyframe(&reader, stored->end, &keyframe, error) &&
              branch_reader_find_strip(&reader, stored->end, &last_strip, error);
    stored->branch = branch_reader_branch(&reader);
    stored->keyframe_tick = keyframe.tick;
    // After a crash, either may stop short of the end.
    stored->track_is_current = last_strip == stored->end && keyframe.tick == stored->end;
    stored->is_complete =
        ok && (stored->end == 0 || (keyframe.branch == stored->branch && keyframe.tick == stored->end));
    branch_reader_close(&reader);
    return ok;
}

bool stored_sheet_read_keyframe(struct room_file *file, struct stored_sheet *stored, struct error *error)
{
    struct branch_reader reader;
    struct keyframe_id keyframe = {stored->branch, stored->keyframe_tick};
    bool ok = branch_reader_open(&reader, file, stored->branch, error);
    for (bool whole = false; ok && !whole;)
        ok = branch_reader_read_plane(&reader, keyframe, &stored->snapshot, &whole, error);
    branch_reader_close(&reader);
    return ok;
}

bool stored_sheet_read(struct room_file *file, const struct sheet_record *record, struct compute *compute,
                       struct progress *progress, struct stored_sheet *stored, struct error *error)
{
    struct branch_reader reader = {0};
    bool ok = stored_sheet_locate(file, record->id, stored, error) &&
              (stored->end == 0 || (branch_reader_open(&reader, file, stored->branch, error) &&
                                    rebuild_state(&reader, &record->spec, compute, progress, stored, error)));
    branch_reader_close(&reader);
    return ok;
}
