#include "room/keep.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "compute/compute.h"
#include "room/show.h"
#include "room/tell.h"

static const int64_t FLUSH_US = 500 * US_PER_MS;
// After a crash, what followed the checkpoint is simulated again, which BUSY_WORK_US keeps short. A sheet at
// rest is saved sooner, since that is how it is likely to stay.
static const int64_t BUSY_CHECKPOINT_US = 30 * US_PER_S, QUIET_CHECKPOINT_US = 5 * US_PER_S;
static const int64_t BUSY_WORK_US = 5 * US_PER_S;
static const int64_t PART_GAP_US = 4 * US_PER_MS; // between the parts of a checkpoint, or of a picture

// What the compressor is to add to a branch.
struct packing {
    struct services *services;
    struct write_queue *write_queue;
    uint32_t branch;
    size_t copied_bytes;
    struct snapshot *snapshot;
    struct recorder *recorder;
    struct frame *frame;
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
        if (easel->batch.lines.size == 0)
            continue;
        easel->batch.branch = keep_branch(room, easel);
        keep_change(room, (struct change){SAVE_BATCH, .batch = easel->batch});
        easel->batch.lines = (struct buffer){0};
    }

    // Come back until everything is seen to be written: that retries, and notices trouble.
    bool unfinished = room->changes.size > 0 || write_queue_is_behind(room->write_queue);
    room->flush_us = unfinished ? clock_now_us() + FLUSH_US : CLOCK_NEVER;
    if (room->changes.size > 0 || write_queue_is_failing(room->write_queue))
        write_queue_submit(room->write_queue, buffer_take(&room->changes));
}

void keep_review(struct room *room)
{
    bool failing = write_queue_is_failing(room->write_queue);
    enum space space = write_queue_space(room->write_queue);
    if (failing == room->told_failing && space == room->told_space)
        return;
    if (space == SPACE_FULL && room->told_space != SPACE_FULL)
        log_warning("room.full", "%s has reached --room-size", room->record.id);
    room->told_failing = failing;
    room->told_space = space;
    tell_storage(room);
}

uint32_t keep_branch(struct room *room, struct easel *easel)
{
    if (!easel->branch) {
        easel->branch = write_queue_new_branch(room->write_queue);
        keep_change(room, (struct change){SAVE_BRANCH,
                                          .branch = {easel->branch, easel->record.id, .cause = "start"}});
    }
    return easel->branch;
}

uint32_t keep_up(struct room *room, struct easel *easel)
{
    easel_finish_tick(easel, room->services, clock_now_us());
    keep_branch(room, easel);
    keep_flush(room);
    return easel->sheet->tick;
}

static bool is_kept(const struct easel *easel)
{
    return !easel->replay && !easel->arriving;
}

// ---- The picture track

static void pack_picture(void *argument)
{
    struct packing *packing = argument;
    recorder_write(packing->recorder, packing->frame, packing->write_queue, packing->branch);
    free(packing);
}

void keep_picture(struct room *room, struct easel *easel, struct frame *frame)
{
    if (!easel->branch) { // which must reach the file first
        keep_branch(room, easel);
        keep_flush(room);
    }
    struct packing packing = {.write_queue = room->write_queue,
                              .branch = easel->branch,
                              .recorder = easel->recorder,
                              .frame = frame};
    worker_post(room->services->compressor, pack_picture, memory_copy(&packing, sizeof packing));
}

struct frame *keep_plan_picture(struct room *room, struct easel *easel, int64_t now_us)
{
    if (!is_kept(easel))
        return NULL;
    easel_take_damage(easel);
    // The spool is for events, and waves would go on filling a full room by themselves.
    bool paused =
        write_queue_is_failing(room->write_queue) || write_queue_space(room->write_queue) == SPACE_FULL;
    struct frame *frame = paused ? NULL : recorder_plan(easel->recorder, easel->sheet->tick, now_us);
    if (!easel->awake) { // otherwise each step calls again
        int64_t due_us = recorder_due_us(easel->recorder),
                soonest_us = now_us + (paused ? FLUSH_US : PART_GAP_US);
        easel->frame_us = clock_earlier(easel->frame_us, due_us > soonest_us ? due_us : soonest_us);
    }
    return frame;
}

static void finish_track(struct room *room, struct easel *easel)
{
    show_finish(room, easel);
    easel_take_damage(easel);
    for (struct frame *frame; (frame = recorder_shade_now(easel->recorder, easel->sheet));)
        keep_picture(room, easel, frame);
}

// ---- Checkpoints

static void pack_checkpoint(void *argument)
{
    struct packing *packing = argument;
    write_queue_submit_keyframe(packing->write_queue, packing->branch, packing->snapshot);
    packing->services->copied_bytes -= packing->copied_bytes;
    free(packing->snapshot);
    free(packing);
}

static bool has_changed(const struct easel *easel)
{
    return is_kept(easel) && !easel->fresh &&
           (easel->mid_tick || easel->sheet->tick != easel->checkpoint_tick);
}

static void begin_checkpoint(struct room *room, struct easel *easel)
{
    easel->checkpoint_tick = keep_up(room, easel);
    easel->checkpoint_us = clock_now_us();
    easel->unsaved_work_us = 0;
    easel->checkpointing = true;
    sheet_save_begin(easel->sheet);
}

static void continue_checkpoint(struct room *room, struct easel *easel, bool wait)
{
    struct snapshot *snapshot = sheet_save_continue(easel->sheet, wait);
    if (!snapshot)
        return;
    easel->checkpointing = false;
    if (compute_failed(room->services->compute, &(struct error){0})) {
        snapshot_free(snapshot); // the copy may be rubbish; the log is not
        free(snapshot);
        return;
    }
    struct packing packing = {room->services, room->write_queue, easel->branch, snapshot_size(snapshot),
                              .snapshot = snapshot};
    room->services->copied_bytes += packing.copied_bytes;
    worker_post(room->services->compressor, pack_checkpoint, memory_copy(&packing, sizeof packing));
}

void keep_finish_checkpoint(struct room *room, struct easel *easel)
{
    if (easel->checkpointing)
        continue_checkpoint(room, easel, true);
}

void keep_checkpoint(struct room *room, struct easel *easel)
{
    keep_finish_checkpoint(room, easel);
    if (has_changed(easel)) {
        begin_checkpoint(room, easel);
        keep_finish_checkpoint(room, easel);
    }
    if (is_kept(easel) && !easel->fresh)
        finish_track(room, easel);
}

static int64_t checkpoint_due_us(const struct easel *easel)
{
    if (easel->unsaved_work_us >= BUSY_WORK_US)
        return 0;
    int64_t busy_us = easel->checkpoint_us + BUSY_CHECKPOINT_US;
    return easel->awake ? busy_us : clock_earlier(easel->tick_us + QUIET_CHECKPOINT_US, busy_us);
}

// One copy at a time on the whole server, since each is as large as its sheet.
static bool may_copy(const struct room *room, const struct easel *easel)
{
    return !room->services->history.copying && room->services->copied_bytes == 0 && !easel->sheet->saving &&
           !write_queue_is_backed_up(room->write_queue) && !write_queue_is_failing(room->write_queue);
}

int64_t keep_checkpoint_when_due(struct room *room, struct easel *easel, int64_t now_us)
{
    if (easel->checkpointing) {
        continue_checkpoint(room, easel, false);
        return now_us + PART_GAP_US;
    }
    easel_give_up_copying(easel, room->services);
    if (!has_changed(easel))
        return CLOCK_NEVER;
    if (now_us < checkpoint_due_us(easel))
        return checkpoint_due_us(easel);
    if (!may_copy(room, easel))
        return now_us + FLUSH_US;
    room->services->history.copying = easel;
    if (sheet_save_prepare(easel->sheet) && !easel->mid_tick) // never an early step
        begin_checkpoint(room, easel);
    return now_us + PART_GAP_US;
}
