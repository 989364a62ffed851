// Builds a version without one person's marks (new_version.h).
#include <unistd.h>

#include "base/clock.h"
#include "base/sentence.h"
#include "history/branch_writer.h"
#include "history/log_scan.h"
#include "history/new_version.h"

static const int64_t ROUND_POLL_US = 2 * US_PER_MS;

// Decides, event by event, what the sheet keeps.
struct removal {
    const struct buffer *hands;
    uint32_t since;
    uint32_t fork;      // the tick of the first event that is to go, or LAST_TICK
    uint32_t tick;      // of the last event
    struct buffer kept; // a bool for each event of this round, from the fork's tick on
    bool painted;       // something that stays has been painted since the last clear
    bool empty_clear;   // the last clear will find nothing to clear
    struct log_scan scan;
};

static bool contains(const struct buffer *hands, uint32_t who)
{
    for (size_t i = 0; i < hands->size / sizeof who; i++)
        if (((const uint32_t *)hands->bytes)[i] == who)
            return true;
    return false;
}

// An undo is removed with its mark. An event that had no effect, or that undid a clear which now has none, is
// removed too: it could otherwise undo something earlier.
static bool is_kept(const struct removal *removal, const struct event_effect *effect)
{
    switch (effect->kind) {
    case EFFECT_MARK:
        return effect->tick < removal->since || !contains(removal->hands, effect->who);
    case EFFECT_UNDO:
        return effect->since < removal->since || !contains(removal->hands, effect->who);
    case EFFECT_UNCLEAR:
        return !removal->empty_clear;
    case EFFECT_NONE:
        return removal->fork == LAST_TICK;
    default:
        return true;
    }
}

static void decide(void *context, const struct event_effect *effect)
{
    struct removal *removal = context;
    if (removal->fork == LAST_TICK && effect->tick != removal->tick)
        removal->kept.size = 0;
    removal->tick = effect->tick;
    bool kept = is_kept(removal, effect);
    buffer_append(&removal->kept, &kept, sizeof kept);
    if (!kept && removal->fork == LAST_TICK)
        removal->fork = effect->tick;

    removal->painted |= kept && (effect->on_sheet || effect->kind == EFFECT_UNCLEAR);
    if (effect->kind == EFFECT_CLEAR) {
        removal->empty_clear = !removal->painted;
        removal->painted = false;
    }
}

static bool plan(struct removal *removal, struct new_version *version, const struct history_source *source,
                 struct error *error)
{
    *removal = (struct removal){&version->hands, version->tick, LAST_TICK,
                                .painted = source->reader->imported_until};
    removal->scan = (struct log_scan){&version->spec, source->reader->imported_until, source->end,
                                      .visit = decide, .context = removal};
    bool read = log_scan_run(&removal->scan, source->reader, source->progress, error);
    version->branch.parent = branch_reader_branch(source->reader);
    version->branch.fork = removal->fork;
    return read && (removal->fork != LAST_TICK || error_set_code(error, NO_MARKS_TO_REMOVE));
}

static void end_strokes(struct branch_writer *writer, const struct buffer *hands, const struct buffer *open)
{
    const struct sheet *sheet = writer->rebuild->sheet;
    struct event up;
    event_init(sheet->spec.kind->grammar, "up", &up);
    up.tick = sheet->tick;
    for (size_t i = 0; i < open->size / sizeof up.who; i++) {
        up.who = ((const uint32_t *)open->bytes)[i];
        if (contains(hands, up.who))
            branch_writer_apply(writer, &up, &(struct error){0});
    }
}

static bool run_round(struct removal *removal, struct branch_writer *writer, uint32_t end,
                      const struct history_source *source, struct error *error)
{
    removal->kept.size = 0;
    if (!log_scan_continue(&removal->scan, end, source->reader, source->progress, error) ||
        !rebuild_splice(writer->rebuild, source->reader, writer->rebuild->sheet->tick, error))
        return false;
    branch_writer_select(writer, &removal->kept);
    return branch_writer_advance(writer, end, error);
}

// Adds what has been painted since the removal was asked for, until the room says that there is no more.
static bool follow(struct removal *removal, struct branch_writer *writer, const struct growing_log *log,
                   const struct history_source *source, struct error *error)
{
    for (bool complete = false; !complete;) {
        writer->skips_keyframes = complete = log->complete;
        uint32_t end = log->end;
        if (source->progress->cancelled)
            return error_set_code(error, TASK_CANCELLED);
        if (end <= writer->rebuild->sheet->tick)
            usleep(ROUND_POLL_US);
        else if (!branch_writer_wait_for_disk(writer, log->queue_position, error) ||
                 !run_round(removal, writer, end, source, error))
            return false;
    }
    return true;
}

bool new_version_remove_marks(struct new_version *version, const struct history_source *source,
                              struct error *error)
{
    struct removal removal;
    struct shared_snapshot *at_fork = shared_snapshot_create();
    struct branch_writer writer = {.write_queue = version->write_queue,
                                   .progress = source->progress,
                                   .reached = &version->growing_log.reached};
    bool done =
        plan(&removal, version, source, error) &&
        find_hands_at_tick(source->reader, &version->spec, removal.fork, source->progress, at_fork, error) &&
        (writer.rebuild =
             rebuild_open(source->reader, &version->spec, removal.fork, version->compute, error)) &&
        branch_writer_run_to_fork(&writer, removal.fork, source->end, error);
    if (done) {
        end_strokes(&writer, &version->hands, &at_fork->open_hands);
        branch_writer_select(&writer, &removal.kept);
        branch_writer_begin(&writer, &version->branch);
        done = branch_writer_advance(&writer, source->end, error) &&
               follow(&removal, &writer, &version->growing_log, source, error);
        done = branch_writer_end(&writer, done, error);
        version->branch.left_at = writer.rebuild->sheet->tick; // where the new version's own work begins
    }
    if (done)
        sheet_save(writer.rebuild->sheet, &version->state->snapshot);
    rebuild_close(writer.rebuild);
    shared_snapshot_release(at_fork);
    log_scan_free(&removal.scan);
    buffer_free(&removal.kept);
    return done;
}
