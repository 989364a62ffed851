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

static bool find_change(const struct branch_reader *branch_reader, const struct background_task *task,
                        struct branch_record *change, struct error *error)
{
    struct buffer list = {0};
    bool read = branch_reader_read_versions(branch_reader->file, task->sheet.id, &list, error);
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

static bool plan(struct sequel *sequel, const struct branch_record *change, struct background_task *task,
                 const struct branch_reader *former, const struct branch_reader *present, struct error *error)
{
    const struct sheet_spec *spec = &task->sheet.spec;
    sequel->began = revision_began(change);
    sequel->former = (struct log_scan){spec, change->fork, .until = change->left_at};
    sequel->present = (struct log_scan){spec, change->fork, .until = sequel->began};
    struct log_scan whole = {spec, present->imported_until, task->tick, .visit = decide, .context = sequel};
    bool read = log_scan_run(&sequel->former, former, &task->progress, error) &&
                log_scan_run(&sequel->present, present, &task->progress, error) &&
                log_scan_run(&whole, present, &task->progress, error);
    log_scan_free(&sequel->former);
    log_scan_free(&sequel->present);
    log_scan_free(&whole);
    return read;
}

static bool play_sequel(const struct sequel *sequel, struct revision *revision, struct background_task *task,
                        const struct branch_reader *former, const struct branch_reader *present,
                        struct compute *compute, struct error *error)
{
    uint32_t fork = revision->branch.fork, end = fork + (task->tick - sequel->began);
    struct branch_writer writer = {rebuild_open(former, &revision->spec, fork, compute, error),
                                   task->write_queue, .progress = &task->progress};
    bool done = writer.rebuild && branch_writer_approach(&writer, fork, end, error) &&
                rebuild_splice(writer.rebuild, present, sequel->began, error);
    if (done) {
        branch_writer_select(&writer, &sequel->kept);
        done = branch_writer_run(&writer, &revision->branch, end, error);
    }
    if (done)
        sheet_save(writer.rebuild->sheet, &revision->moment->snapshot);
    rebuild_close(writer.rebuild);
    return done;
}

// No stroke is under way at either end of the sequel, since the sheet was frozen at both.
bool revision_take_back(struct revision *revision, struct background_task *task,
                        const struct branch_reader *branch_reader, struct compute *compute,
                        struct error *error)
{
    struct branch_record change;
    struct branch_reader former = {0};
    struct sequel sequel = {0};
    bool done = find_change(branch_reader, task, &change, error) &&
                branch_reader_open(&former, branch_reader->file, change.parent, error) &&
                plan(&sequel, &change, task, &former, branch_reader, error);
    revision->branch.parent = change.parent;
    revision->branch.fork = change.left_at;
    if (done && sequel.any)
        done = play_sequel(&sequel, revision, task, &former, branch_reader, compute, error);
    else if (done)
        done = rebuild_snapshot(&former, &revision->spec, change.left_at, compute, &task->progress,
                                &revision->moment->snapshot, error);
    branch_reader_close(&former);
    buffer_free(&sequel.kept);
    return done;
}
