// Work on a sheet's past that must not hold up a tick. Each background task gets a low-priority thread and a
// connection of its own to the room file, once the file holds all that had happened when it was sent.
#pragma once

#include "history/history_source.h"
#include "room/room.h"

// It is the first member of whatever the work needs. The sender sets the first five, and zeroes the rest.
struct background_task {
    // On its own thread, where it may block but must not touch the room. False with `error` set.
    bool (*run)(struct background_task *task, const struct branch_reader *branch_reader, struct error *error);
    // On the simulation's thread, exactly once, whether or not `run` ran. It frees the background task.
    void (*finish)(struct room *room, struct background_task *task);
    // Optional. On the simulation's thread, again and again once its turn has come, until it gives true.
    bool (*prepare)(struct room *room, struct background_task *task);
    bool lasting; // it starts at once, and the sender bounds their number; otherwise it waits its turn
    bool lenient; // while the server cannot save, it makes do with what the file holds

    struct sheet_record sheet; // as it was when the background task was sent; id 0 if there is none
    uint32_t branch, tick;
    struct write_queue *write_queue;
    struct progress progress; // cancelled when the sheet is removed or the room closes
    bool succeeded;           // for `finish`, and never after a cancel
    struct error error;

    uint64_t mark;
    struct worker *worker;
    atomic_bool returned;
    struct background_task *next;
};

// `live` may be NULL, and a replay stands for its source as it was when the replay began. Failure, such as
// too many background tasks or a disk that is full, also comes through `finish`, and never before this
// returns.
void task_start(struct room *room, struct live_sheet *live, struct background_task *task);

// For `run`: its arguments in the form that server/history takes.
struct history_source task_source(struct background_task *task, const struct branch_reader *branch_reader);

// Starts and finishes those that are ready.
void tasks_run(struct room *room);
// Those of one sheet, or with 0 all.
void tasks_cancel(struct room *room, uint32_t sheet);
// Cancels all, and waits for them.
void tasks_stop(struct room *room);
