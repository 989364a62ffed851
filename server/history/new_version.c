#include "history/new_version.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/sentence.h"
#include "history/branch_writer.h"
#include "history/log_scan.h"
#include "sheet/playback.h"

static const uint32_t MAX_UPLOADED_TICKS = 1u << 31; // leaves a year to paint on

bool branch_is_version(const struct branch_record *branch)
{
    return branch->parent != 0 || strcmp(branch->cause, "upload") != 0;
}

uint32_t version_began(const struct branch_record *branch)
{
    return strcmp(branch->cause, "remove_marks") == 0 ? branch->left_at : branch->fork;
}

bool find_hands_at_tick(const struct branch_reader *branch_reader, const struct sheet_spec *spec,
                        uint32_t tick, const struct progress *progress, struct shared_snapshot *state,
                        struct error *error)
{
    struct log_scan scan = {spec, .until = tick};
    bool read = log_scan_run(&scan, branch_reader, progress, error);
    for (const struct hand_tally *hand = scan.tally.hands; hand; hand = hand->next) {
        if (hand->open)
            buffer_append(&state->open_hands, &hand->who, sizeof hand->who);
        state->has_foreign_hands |= hand->who != 0 && tick <= branch_reader->imported_until;
    }
    log_scan_free(&scan);
    return read;
}

bool new_version_rewind(struct new_version *version, const struct history_source *source, struct error *error)
{
    uint32_t tick = version->tick < source->end ? version->tick : source->end;
    version->branch.parent = branch_reader_branch(source->reader);
    version->branch.fork = tick;
    return find_hands_at_tick(source->reader, &version->spec, tick, source->progress, version->state,
                              error) &&
           rebuild_snapshot(source->reader, &version->spec, tick, version->compute, source->progress,
                            &version->state->snapshot, error);
}

// ---- Restoring

static bool find_version(struct new_version *version, const struct buffer *list, struct error *error)
{
    const struct branch_record *versions = (const void *)list->bytes;
    for (size_t later = list->size / sizeof *versions; later-- > 1;) {
        const struct branch_record *branch = &versions[later - 1];
        if (branch_is_version(branch) &&
            (version->earlier_version == 0 || version->earlier_version == branch->id)) {
            version->branch.parent = branch->id;
            version->branch.fork = versions[later].left_at;
            return true;
        }
    }
    return error_set_code(error, NO_SUCH_VERSION);
}

// Strokes may be under way where a removal left a version.
bool new_version_restore(struct new_version *version, const struct history_source *source,
                         struct error *error)
{
    struct buffer versions = {0};
    struct branch_reader earlier = {0};
    bool restored = branch_reader_read_versions(source->reader->file, source->sheet->id, &versions, error) &&
                    find_version(version, &versions, error) &&
                    branch_reader_open(&earlier, source->reader->file, version->branch.parent, error) &&
                    find_hands_at_tick(&earlier, &version->spec, version->branch.fork, source->progress,
                                       version->state, error) &&
                    rebuild_snapshot(&earlier, &version->spec, version->branch.fork, version->compute,
                                     source->progress, &version->state->snapshot, error);
    branch_reader_close(&earlier);
    buffer_free(&versions);
    return restored;
}

// ---- Uploading

static bool check_events(struct log_reader *reader, const struct event_grammar *grammar,
                         struct progress *progress, struct error *error)
{
    struct event event;
    for (int count = 0;;) {
        uint32_t tick = reader->tick;
        long line = reader->line + 1;
        enum log_item item = log_read_event(reader, grammar, &event, error);
        if (reader->tick > MAX_UPLOADED_TICKS) {
            reader->line = line; // after `end` it has looked further
            return error_set_code(error, LOG_TOO_MANY_TICKS, MAX_UPLOADED_TICKS);
        }
        if (item != LOG_EVENT)
            return item != LOG_INVALID;
        count = event.tick == tick ? count + 1 : 1;
        if (count > PLAYBACK_MAX_EVENTS_PER_TICK)
            return error_set_code(error, LOG_TOO_MANY_EVENTS, PLAYBACK_MAX_EVENTS_PER_TICK);
        if (!progress_report(progress, 0, 1, error))
            return false;
    }
}

// A first pass, so that a fault near the end is not found only after minutes of simulation.
static bool check_log(struct new_version *version, struct progress *progress, struct error *error)
{
    struct playback *playback = memory_new(1, sizeof *playback);
    struct log_reader *reader = &playback->reader;
    reader->file = version->log;
    bool ok = playback_read_spec(playback, &version->spec, error) &&
              (check_events(reader, version->spec.kind->grammar, progress, error) ||
               error_set_code(error, LOG_LINE, reader->line, error));
    struct error *warning = &version->warning;
    if (ok && playback_warns_of_model(&version->spec, warning) && reader->cut_off)
        error_set_code(warning, TWO_WARNINGS, warning, SENTENCE(LOG_CUT_OFF, reader->line));
    else if (ok && reader->cut_off)
        error_set_code(warning, LOG_CUT_OFF, reader->line);
    version->tick = reader->end;
    free(playback);
    rewind(version->log);
    return ok;
}

static bool apply_uploaded(void *context, const struct event *event, struct error *error)
{
    struct branch_writer *writer = context;
    return branch_writer_apply(writer, event, error) ||
           error_set_code(error, LOG_LINE, writer->rebuild->reader.line, error);
}

bool new_version_upload(struct new_version *version, const struct history_source *source, struct error *error)
{
    if (!check_log(version, source->progress, error))
        return false;
    struct branch_writer writer = {rebuild_open_log(version->log, version->compute, error),
                                   version->write_queue, .progress = source->progress};
    version->log = NULL;
    if (!writer.rebuild)
        return false;
    writer.rebuild->apply = apply_uploaded;
    writer.rebuild->context = &writer;
    struct branch_reader uploaded = {0};
    bool done =
        branch_writer_run(&writer, &version->branch, version->tick, error) &&
        branch_reader_open(&uploaded, source->reader->file, version->branch.id, error) &&
        find_hands_at_tick(&uploaded, &version->spec, version->tick, source->progress, version->state, error);
    if (done)
        sheet_save(writer.rebuild->sheet, &version->state->snapshot);
    branch_reader_close(&uploaded);
    rebuild_close(writer.rebuild);
    return done;
}
