// Runs work on a sheet's history that must not hold up a tick. Each task gets a low-priority thread and a
// connection of its own to the room file, once the file holds all that had happened when the task was
// started.
#pragma once

#include "history/history_source.h"
#include "room/room.h"

// Embed it as the first member of the work's own struct. The caller sets the first six fields, and zeroes
// the rest.
struct background_task {
    // On its own thread, where it may block but must not touch the room. False with `error` set. A task
    // without it only waits for `prepare`.
    bool (*run)(struct background_task *task, const struct branch_reader *branch_reader, struct error *error);
    // On the simulation's thread, exactly once, whether or not `run` ran. It frees the task.
    void (*finish)(struct room *room, struct background_task *task);
    // Optional. Called on the simulation's thread once the task's turn has come, repeatedly until it returns
    // true.
    bool (*prepare)(struct room *room, struct background_task *task);
    bool long_running;   // it starts at once, and the caller bounds how many; others queue
    bool allows_unsaved; // it runs even while the server cannot save
    bool urgent;         // a painter is waiting for it, so its thread has the normal priority

    struct sheet_record sheet; // as it was when the task was started; id 0 if there is none
    uint32_t branch, tick;
    struct write_queue *write_queue;
    struct progress progress; // cancelled when the sheet is removed or the room closes
    bool succeeded;           // for `finish`, and never after a cancel
    struct error error;

    uint64_t queue_position;
    struct worker *worker;
    atomic_bool returned;
    struct background_task *next;
};

// `live` may be NULL. For a replay, the task works on its source as it was when the replay began. A failure
// to start, such as too many tasks or a full disk, also comes through `finish`, and never before this
// returns.
void task_start(struct room *room, struct live_sheet *live, struct background_task *task);

// For `run`: its arguments in the form that server/history takes.
struct history_source task_source(struct background_task *task, const struct branch_reader *branch_reader);

// Starts the tasks that are ready, and finishes those that have returned.
void tasks_run(struct room *room);
// Cancels the tasks of one sheet, or with 0 all.
void tasks_cancel(struct room *room, uint32_t sheet);
// Cancels all, and waits for them.
void tasks_stop(struct room *room);
