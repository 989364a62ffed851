#include "history/branch_writer.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/sentence.h"

enum { BATCH_TICKS = TICKS_PER_S / 2, KEYFRAME_TICKS = 30 * TICKS_PER_S };
static const int64_t KEYFRAME_WORK_US = 2 * US_PER_S; // less than this is not worth a keyframe
static const int64_t DISK_POLL_US = 10 * US_PER_MS;

bool branch_writer_apply(struct branch_writer *writer, const struct event *event, struct error *error)
{
    struct sheet *sheet = writer->rebuild->sheet;
    if (!sheet_apply(sheet, event, error))
        return false;
    batch_record_add(&writer->batch, sheet->spec.kind->grammar, event);
    return true;
}

static bool report(const struct branch_writer *writer, uint32_t until, struct error *error)
{
    uint32_t tick = writer->rebuild->sheet->tick;
    if (writer->reached)
        *writer->reached = tick;
    return progress_report(writer->progress, tick - writer->counted_from, until - writer->counted_from,
                           error);
}

bool branch_writer_run_to_fork(struct branch_writer *writer, uint32_t fork, uint32_t until,
                               struct error *error)
{
    const struct sheet *sheet = writer->rebuild->sheet;
    writer->counted_from = sheet->tick;
    while (sheet->tick < fork)
        if (!report(writer, until, error) || !rebuild_step(writer->rebuild, fork, error))
            return false;
    return true;
}

// The sheet may refuse an event that was kept, such as moving a wall that is now never built. It is then
// dropped too.
static bool apply_selected(void *context, const struct event *event, struct error *error)
{
    struct branch_writer *writer = context;
    if (writer->kept == writer->kept_end)
        return error_set_code(error, HISTORY_UNREADABLE);
    if (*writer->kept++)
        branch_writer_apply(writer, event, error);
    return true;
}

void branch_writer_select(struct branch_writer *writer, const struct buffer *kept)
{
    writer->kept = (const bool *)kept->bytes;
    writer->kept_end = writer->kept + kept->size / sizeof(bool);
    writer->rebuild->apply = apply_selected;
    writer->rebuild->context = writer;
}

static void flush(struct branch_writer *writer)
{
    if (writer->batch.lines.size > 0)
        write_queue_submit_one(writer->write_queue, (struct change){SAVE_BATCH, .batch = writer->batch});
    writer->batch.lines = (struct buffer){0};
}

// The track is timed by the log's ticks. For a sheet at rest, the time is that of its next event.
static struct frame *next_picture(struct branch_writer *writer, bool at_once)
{
    const struct rebuild *rebuild = writer->rebuild;
    struct sheet *sheet = rebuild->sheet;
    if (at_once || (sheet_at_rest(sheet) && !rebuild->has_next))
        return track_writer_shade_now(writer->track_writer, sheet);
    int64_t now_us = (sheet_at_rest(sheet) ? rebuild->next.tick : sheet->tick) * US_PER_S / TICKS_PER_S;
    struct frame *frame = track_writer_plan(writer->track_writer, sheet->tick, now_us);
    return frame ? frame_shade(frame, sheet) : NULL;
}

static void record_picture(struct branch_writer *writer, bool at_once)
{
    struct sheet *sheet = writer->rebuild->sheet;
    uint8_t *damage = memory_new(sheet->tile_count, 1);
    sheet_take_damage(sheet, damage);
    track_writer_note_damage(writer->track_writer, damage);
    free(damage);
    for (struct frame *frame; (frame = next_picture(writer, at_once));)
        track_writer_write(writer->track_writer, frame, writer->write_queue, writer->batch.branch);
}

static void record_keyframe_if_due(struct branch_writer *writer)
{
    struct sheet *sheet = writer->rebuild->sheet;
    if (writer->skips_keyframes || sheet->tick - writer->keyframe_tick < KEYFRAME_TICKS ||
        clock_thread_us() - writer->keyframe_us < KEYFRAME_WORK_US)
        return;
    struct snapshot snapshot;
    flush(writer);
    sheet_save(sheet, &snapshot);
    write_queue_submit_keyframe(writer->write_queue, writer->batch.branch, &snapshot);
    writer->keyframe_tick = sheet->tick;
    writer->keyframe_us = clock_thread_us();
}

bool branch_writer_wait_for_disk(const struct branch_writer *writer, uint64_t position, struct error *error)
{
    const struct write_queue *write_queue = writer->write_queue;
    while (!write_queue_is_failing(write_queue) && !writer->progress->cancelled &&
           (write_queue_is_backed_up(write_queue) || !write_queue_has_written(write_queue, position)))
        usleep(DISK_POLL_US);
    if (write_queue_space(write_queue) == SPACE_FULL)
        return error_set_code(error, JOB_NO_SPACE);
    return !write_queue_is_failing(write_queue) || error_set_code(error, JOB_CANNOT_SAVE);
}

static bool step(struct branch_writer *writer, uint32_t until, struct error *error)
{
    const struct sheet *sheet = writer->rebuild->sheet;
    if (!rebuild_step(writer->rebuild, until, error))
        return false;
    if (sheet->tick - writer->batch.first_tick >= BATCH_TICKS)
        flush(writer);
    if (sheet->tick < until)
        record_picture(writer, false);
    record_keyframe_if_due(writer);
    return branch_writer_wait_for_disk(writer, 0, error) && report(writer, until, error);
}

void branch_writer_begin(struct branch_writer *writer, struct branch_record *branch)
{
    const struct sheet *sheet = writer->rebuild->sheet;
    writer->batch.branch = branch->id = write_queue_new_branch(writer->write_queue);
    struct change draft = {SAVE_BRANCH, .branch = *branch};
    draft.branch.draft = true;
    write_queue_submit_one(writer->write_queue, draft);
    writer->track_writer = track_writer_create(sheet);
    writer->keyframe_tick = sheet->tick;
    writer->keyframe_us = clock_thread_us();
    record_picture(writer, true);
}

bool branch_writer_advance(struct branch_writer *writer, uint32_t until, struct error *error)
{
    while (writer->rebuild->sheet->tick < until)
        if (!step(writer, until, error))
            return false;
    return true;
}

bool branch_writer_end(struct branch_writer *writer, bool ok, struct error *error)
{
    flush(writer);
    if (ok)
        record_picture(writer, true);
    track_writer_destroy(writer->track_writer);
    return ok && branch_writer_wait_for_disk(writer, write_queue_position(writer->write_queue), error);
}

bool branch_writer_run(struct branch_writer *writer, struct branch_record *branch, uint32_t until,
                       struct error *error)
{
    branch_writer_begin(writer, branch);
    return branch_writer_end(writer, branch_writer_advance(writer, until, error), error);
}
