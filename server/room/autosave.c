#include "room/autosave.h"

#include <assert.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "compute/compute.h"
#include "room/render.h"
#include "room/send.h"
#include "room/sheet_clock.h"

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

// Lets another live sheet copy a keyframe, if it was this one's turn.
static void end_keyframe_turn(const struct live_sheet *live, struct server *server)
{
    if (server->keyframing == live)
        server->keyframing = NULL;
}

// After the strips that are waiting for the compressor.
static void retire_track_writer(struct live_sheet *live, struct server *server)
{
    if (live->autosave.track_writer)
        worker_post(server->compressor, track_writer_destroy, live->autosave.track_writer);
    live->autosave.track_writer = NULL;
}

void autosave_init(struct live_sheet *live)
{
    live->autosave.track_writer = track_writer_create(live->sheet);
    live->autosave.keyframe_us = clock_now_us();
}

void autosave_resume(struct live_sheet *live, uint32_t branch, uint32_t keyframe_tick)
{
    live->autosave.branch = branch;
    live->autosave.keyframe_tick = keyframe_tick;
}

void autosave_reset(struct live_sheet *live, struct server *server)
{
    assert(!live->autosave.keyframing && live->autosave.batch.lines.size == 0);
    retire_track_writer(live, server);
    autosave_init(live);
    live->autosave.unsaved_work_us = INT32_MAX; // its last keyframe may be minutes back
    live->autosave.keyframe_tick = 0;
}

void autosave_free(struct live_sheet *live, struct server *server)
{
    retire_track_writer(live, server);
    end_keyframe_turn(live, server);
    buffer_free(&live->autosave.batch.lines);
}

void autosave_count_work(struct live_sheet *live, int64_t work_us)
{
    live->autosave.unsaved_work_us += work_us;
}

// ---- Events and records

void autosave_log_event(struct live_sheet *live, const struct event *event)
{
    batch_record_add(&live->autosave.batch, live->record.spec.kind->grammar, event);
}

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
        if (live->autosave.batch.lines.size == 0)
            continue;
        live->autosave.batch.branch = autosave_branch(room, live);
        autosave_change(room, (struct change){SAVE_BATCH, .batch = live->autosave.batch});
        live->autosave.batch.lines = (struct buffer){0};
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
    if (!live->autosave.branch) {
        live->autosave.branch = write_queue_new_branch(room->write_queue);
        autosave_change(room, (struct change){SAVE_BRANCH, .branch = {live->autosave.branch, live->record.id,
                                                                      .cause = "start"}});
    }
    return live->autosave.branch;
}

void autosave_switch_branch(struct room *room, struct live_sheet *live, struct branch_record branch)
{
    branch.sheet = live->record.id;
    live->autosave.branch = branch.id = branch.id ? branch.id : write_queue_new_branch(room->write_queue);
    autosave_change(room, (struct change){SAVE_BRANCH, .branch = branch});
    autosave_flush(room);
}

uint32_t autosave_catch_up(struct room *room, struct live_sheet *live)
{
    sheet_clock_finish_tick(live, room->server, clock_now_us());
    autosave_branch(room, live);
    autosave_flush(room);
    return live->sheet->tick;
}

// ---- The picture track

void autosave_note_damage(struct live_sheet *live, const uint8_t *tiles)
{
    track_writer_note_damage(live->autosave.track_writer, tiles);
}

void autosave_forget_damage(struct live_sheet *live)
{
    track_writer_forget_damage(live->autosave.track_writer);
}

static void compress_track_frame(void *argument)
{
    struct compress_task *task = argument;
    track_writer_write(task->track_writer, task->frame, task->write_queue, task->branch);
    free(task);
}

void autosave_track_frame(struct room *room, struct live_sheet *live, struct frame *frame)
{
    if (!live->autosave.branch) { // which must reach the file first
        autosave_branch(room, live);
        autosave_flush(room);
    }
    struct compress_task task = {.write_queue = room->write_queue,
                                 .branch = live->autosave.branch,
                                 .track_writer = live->autosave.track_writer,
                                 .frame = frame};
    worker_post(room->server->compressor, compress_track_frame, memory_copy(&task, sizeof task));
}

struct frame *autosave_plan_track_frame(struct room *room, struct live_sheet *live, int64_t now_us)
{
    if (live->loading)
        return NULL;
    render_take_damage(live);
    // What space is left is for events, and waves would go on filling a full room by themselves.
    bool paused =
        write_queue_is_failing(room->write_queue) || write_queue_space(room->write_queue) == SPACE_FULL;
    struct frame *frame =
        paused ? NULL : track_writer_plan(live->autosave.track_writer, live->sheet->tick, now_us);
    if (!live->clock.awake) { // otherwise each step calls again
        int64_t due_us = track_writer_due_us(live->autosave.track_writer),
                soonest_us = now_us + (paused ? FLUSH_US : PART_GAP_US);
        render_request_by(live, due_us > soonest_us ? due_us : soonest_us);
    }
    return frame;
}

static void finish_track(struct room *room, struct live_sheet *live)
{
    render_finish(room, live);
    render_take_damage(live);
    for (struct frame *frame; (frame = track_writer_shade_now(live->autosave.track_writer, live->sheet));)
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
    return !live->loading && !live->fresh &&
           (live->clock.mid_tick || live->sheet->tick != live->autosave.keyframe_tick);
}

static void begin_keyframe(struct room *room, struct live_sheet *live)
{
    live->autosave.keyframe_tick = autosave_catch_up(room, live);
    live->autosave.keyframe_us = clock_now_us();
    live->autosave.unsaved_work_us = 0;
    live->autosave.keyframing = true;
    sheet_save_begin(live->sheet);
}

static void continue_keyframe(struct room *room, struct live_sheet *live, bool wait)
{
    struct snapshot *snapshot = sheet_save_continue(live->sheet, wait);
    if (!snapshot)
        return;
    live->autosave.keyframing = false;
    if (compute_failed(room->server->compute, &(struct error){0})) {
        snapshot_free(snapshot); // the copy may be rubbish; the log is not
        free(snapshot);
        return;
    }
    struct compress_task task = {room->server, room->write_queue, live->autosave.branch,
                                 snapshot_size(snapshot), .snapshot = snapshot};
    room->server->copied_bytes += task.copied_bytes;
    worker_post(room->server->compressor, compress_keyframe, memory_copy(&task, sizeof task));
}

void autosave_finish_keyframe(struct room *room, struct live_sheet *live)
{
    if (live->autosave.keyframing)
        continue_keyframe(room, live, true);
}

void autosave_keyframe(struct room *room, struct live_sheet *live)
{
    autosave_finish_keyframe(room, live);
    if (has_changed(live)) {
        begin_keyframe(room, live);
        autosave_finish_keyframe(room, live);
    }
    if (!live->loading && !live->fresh && !live->unloaded)
        finish_track(room, live);
}

bool autosave_hasten_keyframe(struct live_sheet *live)
{
    if (has_changed(live))
        live->autosave.unsaved_work_us = BUSY_WORK_US;
    return has_changed(live) || live->autosave.keyframing;
}

void autosave_repeat_keyframe(struct live_sheet *live)
{
    live->autosave.keyframe_tick = 0;
}

static int64_t keyframe_due_us(const struct live_sheet *live)
{
    if (live->autosave.unsaved_work_us >= BUSY_WORK_US)
        return 0;
    int64_t busy_us = live->autosave.keyframe_us + BUSY_KEYFRAME_US;
    return live->clock.awake ? busy_us : clock_earlier(live->clock.tick_us + QUIET_KEYFRAME_US, busy_us);
}

// One copy at a time on the whole server, since each is as large as its sheet.
static bool may_copy(const struct room *room, const struct live_sheet *live)
{
    return !room->server->keyframing && room->server->copied_bytes == 0 && !live->sheet->saving &&
           !write_queue_is_backed_up(room->write_queue) && !write_queue_is_failing(room->write_queue);
}

int64_t autosave_keyframe_when_due(struct room *room, struct live_sheet *live, int64_t now_us)
{
    if (live->autosave.keyframing) {
        continue_keyframe(room, live, false);
        return now_us + PART_GAP_US;
    }
    end_keyframe_turn(live, room->server);
    if (!has_changed(live))
        return CLOCK_NEVER;
    if (now_us < keyframe_due_us(live))
        return keyframe_due_us(live);
    if (!may_copy(room, live))
        return now_us + FLUSH_US;
    room->server->keyframing = live;
    if (sheet_save_prepare(live->sheet) && !live->clock.mid_tick) // never an early step
        begin_keyframe(room, live);
    return now_us + PART_GAP_US;
}
