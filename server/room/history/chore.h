// Work on a sheet's past that must not hold up a tick. Each chore gets a low-priority thread and a connection
// of its own to the room file, once the file holds all that had happened when it was sent.
#pragma once

#include "base/progress.h"
#include "room/room.h"
#include "store/branch_reader.h"

// It is the first member of whatever the work needs. The sender sets the first five, and zeroes the rest.
struct chore {
    // On its own thread, where it may block but must not touch the room. False with `error` set.
    bool (*run)(struct chore *chore, const struct branch_reader *branch_reader, struct error *error);
    // On the simulation's thread, exactly once, whether or not `run` ran. It frees the chore.
    void (*finish)(struct room *room, struct chore *chore);
    // Optional. On the simulation's thread, again and again once its turn has come, until it gives true.
    bool (*prepare)(struct room *room, struct chore *chore);
    bool lasting; // it starts at once, and the sender bounds their number; otherwise it waits its turn
    bool lenient; // while the server cannot save, it makes do with what the file holds

    struct sheet_record sheet; // as it was when the chore was sent; id 0 if there is none
    uint32_t branch, tick;
    struct write_queue *write_queue;
    struct progress progress; // cancelled when the sheet is removed or the room closes
    bool succeeded;           // for `finish`, and never after a cancel
    struct error error;

    uint64_t mark;
    struct worker *worker;
    atomic_bool returned;
    struct chore *next;
};

// `easel` may be NULL, and a replay stands for its source as it was when the replay began. Failure, such as
// too many chores or a disk that is full, also comes through `finish`, and never before this returns.
void chore_send(struct room *room, struct easel *easel, struct chore *chore);

// Starts and finishes those that are ready.
void chores_run(struct room *room);
// Those of one sheet, or with 0 all.
void chores_cancel(struct room *room, uint32_t sheet);
// Cancels all, and waits for them.
void chores_stop(struct room *room);
