#include "room/autosave.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "compute/compute.h"
#include "room/render.h"
#include "room/send.h"

static const int64_t FLUSH_US = 500 * US_PER_MS;
// After a crash, what followed the keyframe is simulated again, which BUSY_WORK_US keeps short. A sheet at
// rest is saved sooner, since that is how it is likely to stay.
static const int64_t BUSY_KEYFRAME_US = 30 * US_PER_S, QUIET_KEYFRAME_US = 5 * US_PER_S;
static const int64_t BUSY_WORK_US = 5 * US_PER_S;
static const int64_t PART_GAP_US = 4 * US_PER_MS; // between the parts of a keyframe, or of a picture

// What the compressor is to add to a branch.
struct compress_task {
    struct server *server;
    struct write_queue *write_queue;
    uint32_t branch;
    size_t copied_bytes;
    struct snapshot *snapshot;
    struct track_writer *track_writer;
    struct frame *frame;
};

void autosave_schedule(struct room *room)
{
    if (room->flush_us == CLOCK_NEVER)
        room->flush_us = clock_now_us() + FLUSH_US;
}

void autosave_change(struct room *room, struct change change)
{
    buffer_append(&room->changes, &change, sizeof change);
    autosave_schedule(room);
}

void autosave_flush(struct room *room)
{
    for (struct person *person = room->people; person; person = person->next) {
        if (person->unsaved)
            autosave_change(room, (struct change){SAVE_PERSON, .person = person->record});
        person->unsaved = false;
    }
    for (struct hand *hand = room->hands; hand; hand = hand->next) {
        if (hand->unsaved)
            autosave_change(room, (struct change){SAVE_HAND, .hand = hand->record});
        hand->unsaved = false;
    }
    for (struct live_sheet *live = room->live_sheets; live; live = live->next) {
        if (live->batch.lines.size == 0)
            continue;
        live->batch.branch = autosave_branch(room, live);
        autosave_change(room, (struct change){SAVE_BATCH, .batch = live->batch});
        live->batch.lines = (struct buffer){0};
    }

    // Come back until everything is seen to be written: that retries, and notices trouble.
    bool unfinished = room->changes.size > 0 || write_queue_is_behind(room->write_queue);
    room->flush_us = unfinished ? clock_now_us() + FLUSH_US : CLOCK_NEVER;
    if (room->changes.size > 0 || write_queue_is_failing(room->write_queue))
        write_queue_submit(room->write_queue, buffer_take(&room->changes));
}

void autosave_report(struct room *room)
{
    bool failing = write_queue_is_failing(room->write_queue);
    enum space space = write_queue_space(room->write_queue);
    if (failing == room->reported_failing && space == room->reported_space)
        return;
    if (space == SPACE_FULL && room->reported_space != SPACE_FULL)
        log_warning("room.full", "%s has reached --room-size", room->record.id);
    room->reported_failing = failing;
    room->reported_space = space;
    send_storage(room);
}

uint32_t autosave_branch(struct room *room, struct live_sheet *live)
{
    if (!live->branch) {
        live->branch = write_queue_new_branch(room->write_queue);
        autosave_change(
            room, (struct change){SAVE_BRANCH, .branch = {live->branch, live->record.id, .cause = "start"}});
    }
    return live->branch;
}

uint32_t autosave_catch_up(struct room *room, struct live_sheet *live)
{
    sheet_clock_finish_tick(live, room->server, clock_now_us());
    autosave_branch(room, live);
    autosave_flush(room);
    return live->sheet->tick;
}

static bool is_kept(const struct live_sheet *live)
{
    return !live->replay && !live->loading;
}

// ---- The picture track

static void compress_track_frame(void *argument)
{
    struct compress_task *task = argument;
    track_writer_write(task->track_writer, task->frame, task->write_queue, task->branch);
    free(task);
}

void autosave_track_frame(struct room *room, struct live_sheet *live, struct frame *frame)
{
    if (!live->branch) { // which must reach the file first
        autosave_branch(room, live);
        autosave_flush(room);
    }
    struct compress_task task = {.write_queue = room->write_queue,
                                 .branch = live->branch,
                                 .track_writer = live->track_writer,
                                 .frame = frame};
    worker_post(room->server->compressor, compress_track_frame, memory_copy(&task, sizeof task));
}

struct frame *autosave_plan_track_frame(struct room *room, struct live_sheet *live, int64_t now_us)
{
    if (!is_kept(live))
        return NULL;
    render_take_damage(live);
    // The spool is for events, and waves would go on filling a full room by themselves.
    bool paused =
        write_queue_is_failing(room->write_queue) || write_queue_space(room->write_queue) == SPACE_FULL;
    struct frame *frame = paused ? NULL : track_writer_plan(live->track_writer, live->sheet->tick, now_us);
    if (!live->awake) { // otherwise each step calls again
        int64_t due_us = track_writer_due_us(live->track_writer),
                soonest_us = now_us + (paused ? FLUSH_US : PART_GAP_US);
        live->frame_us = clock_earlier(live->frame_us, due_us > soonest_us ? due_us : soonest_us);
    }
    return frame;
}

static void finish_track(struct room *room, struct live_sheet *live)
{
    render_finish(room, live);
    render_take_damage(live);
    for (struct frame *frame; (frame = track_writer_shade_now(live->track_writer, live->sheet));)
        autosave_track_frame(room, live, frame);
}

// ---- Keyframes

static void compress_keyframe(void *argument)
{
    struct compress_task *task = argument;
    write_queue_submit_keyframe(task->write_queue, task->branch, task->snapshot);
    task->server->copied_bytes -= task->copied_bytes;
    free(task->snapshot);
    free(task);
}

static bool has_changed(const struct live_sheet *live)
{
    return is_kept(live) && !live->fresh && (live->mid_tick || live->sheet->tick != live->keyframe_tick);
}

static void begin_keyframe(struct room *room, struct live_sheet *live)
{
    live->keyframe_tick = autosave_catch_up(room, live);
    live->keyframe_us = clock_now_us();
    live->unsaved_work_us = 0;
    live->checkpointing = true;
    sheet_save_begin(live->sheet);
}

static void continue_keyframe(struct room *room, struct live_sheet *live, bool wait)
{
    struct snapshot *snapshot = sheet_save_continue(live->sheet, wait);
    if (!snapshot)
        return;
    live->checkpointing = false;
    if (compute_failed(room->server->compute, &(struct error){0})) {
        snapshot_free(snapshot); // the copy may be rubbish; the log is not
        free(snapshot);
        return;
    }
    struct compress_task task = {room->server, room->write_queue, live->branch, snapshot_size(snapshot),
                                 .snapshot = snapshot};
    room->server->copied_bytes += task.copied_bytes;
    worker_post(room->server->compressor, compress_keyframe, memory_copy(&task, sizeof task));
}

void autosave_finish_keyframe(struct room *room, struct live_sheet *live)
{
    if (live->checkpointing)
        continue_keyframe(room, live, true);
}

void autosave_keyframe(struct room *room, struct live_sheet *live)
{
    autosave_finish_keyframe(room, live);
    if (has_changed(live)) {
        begin_keyframe(room, live);
        autosave_finish_keyframe(room, live);
    }
    if (is_kept(live) && !live->fresh)
        finish_track(room, live);
}

static int64_t keyframe_due_us(const struct live_sheet *live)
{
    if (live->unsaved_work_us >= BUSY_WORK_US)
        return 0;
    int64_t busy_us = live->keyframe_us + BUSY_KEYFRAME_US;
    return live->awake ? busy_us : clock_earlier(live->tick_us + QUIET_KEYFRAME_US, busy_us);
}

// One copy at a time on the whole server, since each is as large as its sheet.
static bool may_copy(const struct room *room, const struct live_sheet *live)
{
    return !room->server->history.copying && room->server->copied_bytes == 0 && !live->sheet->saving &&
           !write_queue_is_backed_up(room->write_queue) && !write_queue_is_failing(room->write_queue);
}

int64_t autosave_keyframe_when_due(struct room *room, struct live_sheet *live, int64_t now_us)
{
    if (live->checkpointing) {
        continue_keyframe(room, live, false);
        return now_us + PART_GAP_US;
    }
    live_sheet_give_up_copying(live, room->server);
    if (!has_changed(live))
        return CLOCK_NEVER;
    if (now_us < keyframe_due_us(live))
        return keyframe_due_us(live);
    if (!may_copy(room, live))
        return now_us + FLUSH_US;
    room->server->history.copying = live;
    if (sheet_save_prepare(live->sheet) && !live->mid_tick) // never an early step
        begin_keyframe(room, live);
    return now_us + PART_GAP_US;
}
