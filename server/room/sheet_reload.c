#include "room/sheet_reload.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "compute/compute.h"
#include "room/autosave.h"
#include "room/background_task.h"
#include "room/send.h"
#include "room/sheet_clock.h"

static const int64_t RETRY_US = US_PER_S;

struct sheet_reload {
    struct background_task task;
    bool reading;    // the task has not finished
    bool abandoned;  // its live sheet has gone, so the task frees it
    bool conclusive; // the task had the file and the memory that it needed. If not, another try may succeed
    bool rebuilds;   // the keyframe alone has failed
    int threads;
    struct stored_sheet stored;
    struct sheet *sheet; // that is being loaded
};

static void destroy(struct sheet_reload *reload)
{
    sheet_destroy(reload->sheet);
    snapshot_free(&reload->stored.snapshot);
    free(reload);
}

void sheet_reload_cancel(struct live_sheet *live)
{
    struct sheet_reload *reload = live->residency.reload;
    live->residency.reload = NULL;
    if (reload && reload->reading)
        reload->task.progress.cancelled = reload->abandoned = true;
    else if (reload)
        destroy(reload);
}

// ---- Reading

static bool read_state(struct background_task *task, const struct branch_reader *branch_reader,
                       struct error *error)
{
    struct sheet_reload *reload = (struct sheet_reload *)task;
    struct room_file *file = branch_reader->file;
    reload->conclusive = true;
    if (!reload->rebuilds)
        return stored_sheet_locate(file, task->sheet.id, &reload->stored, error) &&
               reload->stored.is_complete && stored_sheet_read_keyframe(file, &reload->stored, error);
    struct compute *compute =
        compute_create(&(struct compute_options){COMPUTE_CPU, .threads = reload->threads}, error);
    bool read =
        compute && stored_sheet_read(file, &task->sheet, compute, &task->progress, &reload->stored, error);
    if (!compute || compute_failed(compute, error))
        read = reload->conclusive = false;
    compute_destroy(compute);
    return read;
}

static void finish_reading(struct room *room, struct background_task *task)
{
    (void)room;
    struct sheet_reload *reload = (struct sheet_reload *)task;
    reload->reading = false;
    if (reload->abandoned)
        destroy(reload);
}

static void start(struct room *room, struct live_sheet *live, bool rebuilds)
{
    struct sheet_reload *reload = live->residency.reload = memory_new(1, sizeof *reload);
    *reload = (struct sheet_reload){
        {read_state, finish_reading, .long_running = true, .urgent = true, .sheet = live->record},
        .reading = !live->fresh,
        .rebuilds = rebuilds,
        .threads = room->server->options.threads};
    if (live->fresh) { // there is nothing to read
        reload->task.succeeded = true;
        return;
    }
    task_start(room, NULL, &reload->task);
    reload->task.queue_position = 0; // the file has all of this sheet, whatever else is still to be written
}

void sheet_reload_start(struct room *room, struct live_sheet *live)
{
    start(room, live, false);
}

// ---- Loading

static void try_again_later(struct live_sheet *live)
{
    sheet_reload_cancel(live);
    live->residency.retry_us = clock_now_us() + RETRY_US;
    live->residency.refusal = SENTENCE_SERVER_BUSY;
}

static void adopt(struct live_sheet *live, bool track_is_current)
{
    live_sheet_restore(live, live->residency.reload->sheet, track_is_current);
    live->residency.reload->sheet = NULL;
    live->residency.used_us = CLOCK_NEVER;
}

static void finish(struct room *room, struct live_sheet *live)
{
    const struct sheet_reload *reload = live->residency.reload;
    adopt(live, live->residency.track_is_current);
    live->load_outcome = reload->stored.outcome;
    live->residency.only_viewed = true;
    if (!reload->rebuilds) {
        live->residency.stored_branch = live->autosave.branch;
        live->residency.stored_tick = live->sheet->tick;
    }
    sheet_reload_cancel(live);
    send_load_warning(room, live, NULL);
    sheet_clock_wake_if_moving(live); // the room may have been closed while it was wet
}

// The sheet that is being loaded must still be blank.
static void fail(struct room *room, struct live_sheet *live, const struct error *why)
{
    uint32_t end = live->sheet->tick;
    adopt(live, true);
    live_sheet_fail(live, end, why);
    sheet_reload_cancel(live);
    send_load_warning(room, live, NULL);
}

static void recover(struct room *room, struct live_sheet *live)
{
    if (live->residency.reload->rebuilds) { // the state was sound, so the back end is at fault
        try_again_later(live);
        return;
    }
    sheet_reload_cancel(live);
    start(room, live, true);
}

static void load_part(struct room *room, struct live_sheet *live)
{
    struct sheet_reload *reload = live->residency.reload;
    bool done = live->fresh;
    if (!done && !sheet_load_part(reload->sheet, &reload->stored.snapshot, &done, &(struct error){0}))
        recover(room, live);
    else if (done)
        finish(room, live);
}

bool sheet_reload_continue(struct room *room, struct live_sheet *live)
{
    struct sheet_reload *reload = live->residency.reload;
    if (reload->reading)
        return false;
    if (!reload->task.succeeded && !reload->conclusive) {
        try_again_later(live);
    } else if (!reload->task.succeeded && !reload->rebuilds) {
        recover(room, live);
    } else if (!reload->sheet) {
        reload->sheet = sheet_create(room->server->compute, &live->record.spec, &(struct error){0});
        if (!reload->sheet)
            try_again_later(live);
    } else if (!reload->task.succeeded || reload->stored.outcome == LOAD_FAILED) {
        fail(room, live, reload->task.succeeded ? &reload->stored.failure : &reload->task.error);
    } else {
        load_part(room, live);
    }
    return true;
}
