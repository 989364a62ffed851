// Builds a version that takes back a rewind or a removal, and keeps what has been painted since
// (new_version.h).
#include <string.h>

#include "base/sentence.h"
#include "history/branch_writer.h"
#include "history/log_scan.h"
#include "history/new_version.h"

// Which events of the current version are applied again, on top of the previous version.
struct reapply_plan {
    uint32_t began;         // the tick from which the current version's events are new
    bool continues_strokes; // those that were under way at `began` are under way in both versions
    // What each hand did in each version, from their fork until the change.
    struct log_scan previous, current;
    struct buffer kept; // a bool for each event from `began` on
    bool any;
};

static bool find_change(const struct history_source *source, struct branch_record *change,
                        struct error *error)
{
    struct buffer list = {0};
    bool read = branch_reader_read_versions(source->reader->file, source->sheet->id, &list, error);
    *change = (struct branch_record){0};
    if (list.size > 0)
        memcpy(change, list.bytes + list.size - sizeof *change, sizeof *change);
    buffer_free(&list);
    return read && (strcmp(change->cause, "rewind") == 0 || strcmp(change->cause, "remove_marks") == 0 ||
                    error_set_code(error, NOTHING_TO_TAKE_BACK));
}

static bool was_untouched(struct reapply_plan *reapply, uint32_t who)
{
    return tally_for_hand(&reapply->previous.tally, who)->events ==
           tally_for_hand(&reapply->current.tally, who)->events;
}

// An undo of an older stroke is dropped if that hand has more strokes in the previous version, since it would
// then undo the wrong one.
static bool is_kept(struct reapply_plan *reapply, const struct event_effect *effect)
{
    switch (effect->kind) {
    case EFFECT_NONE:
        return false;
    case EFFECT_OTHER:
        return effect->who != 0; // the room's own seal
    case EFFECT_MARK:
        return effect->since >= reapply->began || reapply->continues_strokes;
    case EFFECT_UNDO:
        return effect->since >= reapply->began || was_untouched(reapply, effect->who);
    default:
        return effect->since >= reapply->began;
    }
}

static void decide(void *context, const struct event_effect *effect)
{
    struct reapply_plan *reapply = context;
    if (effect->tick < reapply->began)
        return;
    bool kept = is_kept(reapply, effect);
    buffer_append(&reapply->kept, &kept, sizeof kept);
    reapply->any |= kept;
}

static bool plan(struct reapply_plan *reapply, const struct branch_record *change,
                 const struct history_source *source, const struct branch_reader *previous,
                 struct error *error)
{
    const struct sheet_spec *spec = &source->sheet->spec;
    reapply->began = version_began(change);
    reapply->continues_strokes = strcmp(change->cause, "remove_marks") == 0;
    reapply->previous = (struct log_scan){spec, change->fork, .until = change->left_at};
    reapply->current = (struct log_scan){spec, change->fork, .until = reapply->began};
    struct log_scan whole = {spec, source->reader->imported_until, source->end, .visit = decide,
                             .context = reapply};
    bool read = log_scan_run(&reapply->previous, previous, source->progress, error) &&
                log_scan_run(&reapply->current, source->reader, source->progress, error) &&
                log_scan_run(&whole, source->reader, source->progress, error);
    log_scan_free(&reapply->previous);
    log_scan_free(&reapply->current);
    log_scan_free(&whole);
    return read;
}

static bool reapply_events(const struct reapply_plan *reapply, struct new_version *version,
                           const struct history_source *source, const struct branch_reader *previous,
                           struct error *error)
{
    uint32_t fork = version->branch.fork, end = fork + (source->end - reapply->began);
    struct branch_writer writer = {rebuild_open(previous, &version->spec, fork, version->compute, error),
                                   version->write_queue, .progress = source->progress};
    bool done = writer.rebuild && branch_writer_run_to_fork(&writer, fork, end, error) &&
                rebuild_splice(writer.rebuild, source->reader, reapply->began, error);
    if (done) {
        branch_writer_select(&writer, &reapply->kept);
        done = branch_writer_run(&writer, &version->branch, end, error);
    }
    if (done)
        sheet_save(writer.rebuild->sheet, &version->state->snapshot);
    rebuild_close(writer.rebuild);
    return done;
}

// No stroke is under way at the end of the reapplied events, since the sheet is frozen.
bool new_version_take_back(struct new_version *version, const struct history_source *source,
                           struct error *error)
{
    struct branch_record change;
    struct branch_reader previous = {0};
    struct reapply_plan reapply = {0};
    bool done = find_change(source, &change, error) &&
                branch_reader_open(&previous, source->reader->file, change.parent, error) &&
                plan(&reapply, &change, source, &previous, error);
    version->branch.parent = change.parent;
    version->branch.fork = change.left_at;
    if (done && reapply.any)
        done = reapply_events(&reapply, version, source, &previous, error);
    else if (done)
        done = rebuild_snapshot(&previous, &version->spec, change.left_at, version->compute, source->progress,
                                &version->state->snapshot, error);
    branch_reader_close(&previous);
    buffer_free(&reapply.kept);
    return done;
}
