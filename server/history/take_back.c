// Taking back a rewind or a removal, and keeping what has been done since (new_version.h).
#include <string.h>

#include "history/branch_writer.h"
#include "history/log_scan.h"
#include "history/new_version.h"

// Decides which events of the present version are played again, on top of the former one.
struct sequel {
    uint32_t began; // the tick from which the present version's events are new
    // What each hand did, in either version, from where the two part until the change.
    struct log_scan former, present;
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
                    error_set(error, "This sheet's last change was neither a rewind nor a removal."));
}

static bool was_untouched(struct sequel *sequel, uint32_t who)
{
    return tally_trace(&sequel->former.tally, who)->events ==
           tally_trace(&sequel->present.tally, who)->events;
}

// An undo of something older would take another stroke, if that hand has more of them in the former version.
static bool stays(struct sequel *sequel, const struct effect *effect)
{
    switch (effect->kind) {
    case EFFECT_NONE:
        return false;
    case EFFECT_OTHER:
        return effect->who != 0; // the room's own seal
    case EFFECT_UNDO:
        return effect->since >= sequel->began || was_untouched(sequel, effect->who);
    default:
        return effect->since >= sequel->began;
    }
}

static void decide(void *context, const struct effect *effect)
{
    struct sequel *sequel = context;
    if (effect->tick < sequel->began)
        return;
    bool kept = stays(sequel, effect);
    buffer_append(&sequel->kept, &kept, sizeof kept);
    sequel->any |= kept;
}

static bool plan(struct sequel *sequel, const struct branch_record *change,
                 const struct history_source *source, const struct branch_reader *former, struct error *error)
{
    const struct sheet_spec *spec = &source->sheet->spec;
    sequel->began = version_began(change);
    sequel->former = (struct log_scan){spec, change->fork, .until = change->left_at};
    sequel->present = (struct log_scan){spec, change->fork, .until = sequel->began};
    struct log_scan whole = {spec, source->reader->imported_until, source->end, .visit = decide,
                             .context = sequel};
    bool read = log_scan_run(&sequel->former, former, source->progress, error) &&
                log_scan_run(&sequel->present, source->reader, source->progress, error) &&
                log_scan_run(&whole, source->reader, source->progress, error);
    log_scan_free(&sequel->former);
    log_scan_free(&sequel->present);
    log_scan_free(&whole);
    return read;
}

static bool play_sequel(const struct sequel *sequel, struct new_version *version,
                        const struct history_source *source, const struct branch_reader *former,
                        struct error *error)
{
    uint32_t fork = version->branch.fork, end = fork + (source->end - sequel->began);
    struct branch_writer writer = {rebuild_open(former, &version->spec, fork, version->compute, error),
                                   version->write_queue, .progress = source->progress};
    bool done = writer.rebuild && branch_writer_approach(&writer, fork, end, error) &&
                rebuild_splice(writer.rebuild, source->reader, sequel->began, error);
    if (done) {
        branch_writer_select(&writer, &sequel->kept);
        done = branch_writer_run(&writer, &version->branch, end, error);
    }
    if (done)
        sheet_save(writer.rebuild->sheet, &version->state->snapshot);
    rebuild_close(writer.rebuild);
    return done;
}

// No stroke is under way at either end of the sequel, since the sheet was frozen at both.
bool new_version_take_back(struct new_version *version, const struct history_source *source,
                           struct error *error)
{
    struct branch_record change;
    struct branch_reader former = {0};
    struct sequel sequel = {0};
    bool done = find_change(source, &change, error) &&
                branch_reader_open(&former, source->reader->file, change.parent, error) &&
                plan(&sequel, &change, source, &former, error);
    version->branch.parent = change.parent;
    version->branch.fork = change.left_at;
    if (done && sequel.any)
        done = play_sequel(&sequel, version, source, &former, error);
    else if (done)
        done = rebuild_snapshot(&former, &version->spec, change.left_at, version->compute, source->progress,
                                &version->state->snapshot, error);
    branch_reader_close(&former);
    buffer_free(&sequel.kept);
    return done;
}
