#include "room/keep.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "compute/compute.h"
#include "room/tell.h"
#include "store/pack.h"

static const int64_t FLUSH_US = 500 * US_PER_MS;
// After a crash, up to this much painting is simulated again. A sheet at rest is saved sooner, since copying
// it then holds up nobody's pen.
static const int64_t BUSY_CHECKPOINT_US = 30 * US_PER_S, QUIET_CHECKPOINT_US = 5 * US_PER_S;

struct checkpoint_job {
    struct services *services;
    struct journal *journal;
    struct checkpoint_record checkpoint;
    size_t size;
};

void keep_soon(struct room *room)
{
    if (room->flush_us == CLOCK_NEVER)
        room->flush_us = clock_now_us() + FLUSH_US;
}

void keep_change(struct room *room, struct change change)
{
    buffer_append(&room->changes, &change, sizeof change);
    keep_soon(room);
}

void keep_flush(struct room *room)
{
    for (struct person *person = room->people; person; person = person->next) {
        if (person->unsaved)
            keep_change(room, (struct change){SAVE_PERSON, .person = person->record});
        person->unsaved = false;
    }
    for (struct hand *hand = room->hands; hand; hand = hand->next) {
        if (hand->unsaved)
            keep_change(room, (struct change){SAVE_HAND, .hand = hand->record});
        hand->unsaved = false;
    }
    for (struct easel *easel = room->easels; easel; easel = easel->next) {
        if (easel->batch.lines.size > 0)
            keep_change(room, (struct change){SAVE_BATCH, .batch = easel->batch});
        easel->batch.lines = (struct buffer){0};
    }

    // Come back until everything is seen to be written: that retries, and notices trouble.
    bool unfinished = room->changes.size > 0 || journal_is_behind(room->journal);
    room->flush_us = unfinished ? clock_now_us() + FLUSH_US : CLOCK_NEVER;
    if (room->changes.size > 0 || journal_is_failing(room->journal))
        journal_submit(room->journal, buffer_take(&room->changes));
    if (room->told_failing != journal_is_failing(room->journal)) {
        room->told_failing = !room->told_failing;
        tell_storage(room);
    }
}

struct snapshot *keep_snapshot(struct room *room, struct easel *easel)
{
    easel_finish_tick(easel, room->services, clock_now_us());
    keep_flush(room);
    struct snapshot *snapshot = memory_new(1, sizeof *snapshot);
    sheet_save(easel->sheet, snapshot);
    return snapshot;
}

static void pack_and_submit(void *argument)
{
    struct checkpoint_job *job = argument;
    pack_snapshot(job->checkpoint.packed);
    job->services->copied_bytes -= job->size;
    struct buffer changes = {0};
    buffer_append(&changes, &(struct change){SAVE_CHECKPOINT, .checkpoint = job->checkpoint},
                  sizeof(struct change));
    journal_submit(job->journal, changes);
    free(job);
}

static bool has_changed(const struct easel *easel)
{
    return !easel->fresh && (easel->mid_tick || easel->sheet->tick != easel->checkpoint_tick);
}

void keep_checkpoint(struct room *room, struct easel *easel)
{
    if (!has_changed(easel))
        return;
    struct snapshot *snapshot = keep_snapshot(room, easel);
    easel->checkpoint_tick = snapshot->tick;
    easel->checkpoint_us = clock_now_us();
    if (compute_failed(room->services->compute,
                       &(struct error){0})) { // the copy may be rubbish; the log is not
        snapshot_free(snapshot);
        free(snapshot);
        return;
    }
    struct checkpoint_job job = {
        room->services, room->journal, {easel->record.id, snapshot}, snapshot_size(snapshot)};
    room->services->copied_bytes += job.size;
    worker_post(room->services->packer, pack_and_submit, memory_copy(&job, sizeof job));
}

int64_t keep_checkpoint_when_due(struct room *room, struct easel *easel, int64_t now_us)
{
    if (!has_changed(easel))
        return CLOCK_NEVER;
    int64_t due_us = easel->awake ? easel->checkpoint_us + BUSY_CHECKPOINT_US
                                  : clock_earlier(easel->tick_us + QUIET_CHECKPOINT_US,
                                                  easel->checkpoint_us + BUSY_CHECKPOINT_US);
    if (now_us < due_us)
        return due_us;
    if (room->services->copied_bytes > 0 || easel->mid_tick) // one copy at a time, and never an early step
        return now_us + FLUSH_US;
    keep_checkpoint(room, easel);
    return CLOCK_NEVER;
}
