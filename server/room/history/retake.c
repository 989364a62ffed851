#include "room/history/retake.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"

enum { BATCH_TICKS = TICKS_PER_S / 2, KEYFRAME_TICKS = 30 * TICKS_PER_S };
static const int64_t KEYFRAME_WORK_US = 2 * US_PER_S; // less than this is not worth a keyframe
static const int64_t DISK_POLL_US = 10 * US_PER_MS;

bool retake_apply(struct retake *retake, const struct event *event, struct error *error)
{
    struct sheet *sheet = retake->rebuild->sheet;
    if (!sheet_apply(sheet, event, error))
        return false;
    batch_record_add(&retake->batch, sheet->spec.kind->grammar, event);
    return true;
}

bool retake_approach(struct retake *retake, uint32_t fork, uint32_t until, struct error *error)
{
    const struct sheet *sheet = retake->rebuild->sheet;
    uint32_t first = retake->counted_from = sheet->tick;
    while (sheet->tick < fork)
        if (!progress_report(retake->progress, sheet->tick - first, until - first, error) ||
            !rebuild_step(retake->rebuild, fork, error))
            return false;
    return true;
}

// An event can lose its meaning, such as moving a wall that is now never built. It goes too.
static bool apply_selected(void *context, const struct event *event, struct error *error)
{
    struct retake *retake = context;
    if (retake->kept == retake->kept_end)
        return error_set(error, "The sheet's log cannot be read.");
    if (*retake->kept++)
        retake_apply(retake, event, error);
    return true;
}

void retake_select(struct retake *retake, const struct buffer *kept)
{
    retake->kept = (const bool *)kept->bytes;
    retake->kept_end = retake->kept + kept->size / sizeof(bool);
    retake->rebuild->apply = apply_selected;
    retake->rebuild->context = retake;
}

static void flush(struct retake *retake)
{
    if (retake->batch.lines.size > 0)
        write_queue_submit_one(retake->write_queue, (struct change){SAVE_BATCH, .batch = retake->batch});
    retake->batch.lines = (struct buffer){0};
}

// The track's clock is the log's own. A sheet at rest has until its next event.
static struct frame *next_picture(struct retake *retake, bool at_once)
{
    const struct rebuild *rebuild = retake->rebuild;
    struct sheet *sheet = rebuild->sheet;
    if (at_once || (sheet_at_rest(sheet) && !rebuild->has_next))
        return recorder_shade_now(retake->recorder, sheet);
    int64_t now_us = (sheet_at_rest(sheet) ? rebuild->next.tick : sheet->tick) * US_PER_S / TICKS_PER_S;
    struct frame *frame = recorder_plan(retake->recorder, sheet->tick, now_us);
    return frame ? frame_shade(frame, sheet) : NULL;
}

static void record_picture(struct retake *retake, bool at_once)
{
    struct sheet *sheet = retake->rebuild->sheet;
    uint8_t *damage = memory_new(sheet->tile_count, 1);
    sheet_take_damage(sheet, damage);
    recorder_note_damage(retake->recorder, damage);
    free(damage);
    for (struct frame *frame; (frame = next_picture(retake, at_once));)
        recorder_write(retake->recorder, frame, retake->write_queue, retake->batch.branch);
}

static void record_keyframe_if_due(struct retake *retake)
{
    struct sheet *sheet = retake->rebuild->sheet;
    if (sheet->tick - retake->keyframe_tick < KEYFRAME_TICKS ||
        clock_thread_us() - retake->keyframe_us < KEYFRAME_WORK_US)
        return;
    struct snapshot snapshot;
    flush(retake);
    sheet_save(sheet, &snapshot);
    write_queue_submit_keyframe(retake->write_queue, retake->batch.branch, &snapshot);
    retake->keyframe_tick = sheet->tick;
    retake->keyframe_us = clock_thread_us();
}

// Until the write queue has written that mark and has room for more. The spool is for live events.
static bool wait_for_disk(const struct retake *retake, uint64_t mark, struct error *error)
{
    const struct write_queue *write_queue = retake->write_queue;
    while (!write_queue_is_failing(write_queue) && !retake->progress->cancelled &&
           (write_queue_is_backed_up(write_queue) || !write_queue_has_written(write_queue, mark)))
        usleep(DISK_POLL_US);
    if (write_queue_space(write_queue) == SPACE_FULL)
        return error_set(error, "This room has no space for that. Remove old sheets first.");
    return !write_queue_is_failing(write_queue) || error_set(error, "The server cannot save just now.");
}

static bool step(struct retake *retake, uint32_t until, struct error *error)
{
    const struct sheet *sheet = retake->rebuild->sheet;
    if (!rebuild_step(retake->rebuild, until, error))
        return false;
    if (sheet->tick - retake->batch.first_tick >= BATCH_TICKS)
        flush(retake);
    record_picture(retake, sheet->tick == until);
    record_keyframe_if_due(retake);
    return wait_for_disk(retake, 0, error) &&
           progress_report(retake->progress, sheet->tick - retake->counted_from, until - retake->counted_from,
                           error);
}

bool retake_run(struct retake *retake, struct branch_record *branch, uint32_t until, struct error *error)
{
    const struct sheet *sheet = retake->rebuild->sheet;
    retake->batch.branch = branch->id = write_queue_new_branch(retake->write_queue);
    struct change draft = {SAVE_BRANCH, .branch = *branch};
    draft.branch.draft = true;
    write_queue_submit_one(retake->write_queue, draft);
    retake->recorder = recorder_create(sheet);
    retake->keyframe_tick = sheet->tick;
    retake->keyframe_us = clock_thread_us();

    bool sound = true;
    record_picture(retake, true);
    while (sound && sheet->tick < until)
        sound = step(retake, until, error);
    flush(retake);
    recorder_destroy(retake->recorder);
    return sound && wait_for_disk(retake, write_queue_mark(retake->write_queue), error);
}
