// Removing one person's marks (new_version.h).
#include "history/branch_writer.h"
#include "history/log_scan.h"
#include "history/new_version.h"

// Decides, event by event, what the sheet keeps.
struct removal {
    const struct buffer *hands;
    uint32_t since;
    uint32_t fork;      // the tick of the first event that is to go, or LAST_TICK
    uint32_t tick;      // of the last event
    struct buffer kept; // a bool for each event from the fork's tick on
    bool painted;       // something that stays has been painted since the last clear
    bool empty_clear;   // the last clear will find nothing to clear
};

static bool lists(const struct buffer *hands, uint32_t who)
{
    for (size_t i = 0; i < hands->size / sizeof who; i++)
        if (((const uint32_t *)hands->bytes)[i] == who)
            return true;
    return false;
}

// An undo goes with its mark. Whatever did nothing, or took back a clear that now does nothing, must not
// reach something earlier in its place.
static bool stays(const struct removal *removal, const struct effect *effect)
{
    switch (effect->kind) {
    case EFFECT_MARK:
        return effect->tick < removal->since || !lists(removal->hands, effect->who);
    case EFFECT_UNDO:
        return effect->since < removal->since || !lists(removal->hands, effect->who);
    case EFFECT_UNCLEAR:
        return !removal->empty_clear;
    case EFFECT_NONE:
        return removal->fork == LAST_TICK;
    default:
        return true;
    }
}

static void decide(void *context, const struct effect *effect)
{
    struct removal *removal = context;
    if (removal->fork == LAST_TICK && effect->tick != removal->tick)
        removal->kept.size = 0;
    removal->tick = effect->tick;
    bool kept = stays(removal, effect);
    buffer_append(&removal->kept, &kept, sizeof kept);
    if (!kept && removal->fork == LAST_TICK)
        removal->fork = effect->tick;

    removal->painted |= kept && (effect->lands || effect->kind == EFFECT_UNCLEAR);
    if (effect->kind == EFFECT_CLEAR) {
        removal->empty_clear = !removal->painted;
        removal->painted = false;
    }
}

static bool plan(struct removal *removal, struct revision *revision, struct background_task *task,
                 const struct branch_reader *branch_reader, struct error *error)
{
    *removal = (struct removal){&revision->hands, revision->tick, LAST_TICK,
                                .painted = branch_reader->imported_until};
    struct log_scan scan = {&revision->spec, branch_reader->imported_until, task->tick, .visit = decide,
                            .context = removal};
    bool read = log_scan_run(&scan, branch_reader, &task->progress, error);
    log_scan_free(&scan);
    revision->branch.parent = branch_reader_branch(branch_reader);
    revision->branch.fork = removal->fork;
    revision->branch.left_at = task->tick; // which is also where the new version's own work begins
    return read &&
           (removal->fork != LAST_TICK || error_set(error, "That person has made no marks here since then."));
}

static void end_strokes(struct branch_writer *writer, const struct buffer *hands, const struct buffer *open)
{
    const struct sheet *sheet = writer->rebuild->sheet;
    struct event up;
    event_init(sheet->spec.kind->grammar, "up", &up);
    up.tick = sheet->tick;
    for (size_t i = 0; i < open->size / sizeof up.who; i++) {
        up.who = ((const uint32_t *)open->bytes)[i];
        if (lists(hands, up.who))
            branch_writer_apply(writer, &up, &(struct error){0});
    }
}

bool revision_remove_marks(struct revision *revision, struct background_task *task,
                           const struct branch_reader *branch_reader, struct compute *compute,
                           struct error *error)
{
    struct removal removal;
    struct moment *at_fork = moment_create();
    struct branch_writer writer = {.write_queue = task->write_queue, .progress = &task->progress};
    bool done =
        plan(&removal, revision, task, branch_reader, error) &&
        revision_find_hands(branch_reader, &revision->spec, removal.fork, &task->progress, at_fork, error) &&
        (writer.rebuild = rebuild_open(branch_reader, &revision->spec, removal.fork, compute, error)) &&
        branch_writer_approach(&writer, removal.fork, task->tick, error);
    if (done) {
        end_strokes(&writer, &revision->hands, &at_fork->open_hands);
        branch_writer_select(&writer, &removal.kept);
        done = branch_writer_run(&writer, &revision->branch, task->tick, error);
    }
    if (done)
        sheet_save(writer.rebuild->sheet, &revision->moment->snapshot);
    rebuild_close(writer.rebuild);
    moment_release(at_fork);
    buffer_free(&removal.kept);
    return done;
}
