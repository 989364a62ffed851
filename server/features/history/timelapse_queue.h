// The timelapses that pages have asked for (protocol/history.md), on the whole server. One is made at a time.
// An order moves on when its page asks after it, and lapses when it stops asking.
// They belong to the simulation's thread.
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "store/room_tables.h"

enum { TIMELAPSE_QUEUE_LENGTH = 40 }; // a class can ask for a film each

struct timelapse_request {
    uint32_t id; // 0 for a free place
    enum { TIMELAPSE_WAITING, TIMELAPSE_RENDERING, TIMELAPSE_DONE, TIMELAPSE_FAILED } state;
    char room[ROOM_ID_SIZE];
    uint32_t person, sheet;
    bool for_host;
    int seconds;
    int64_t asked_us; // when its page last asked after it

    FILE *video;        // once it is done
    struct error error; // if it has failed
};

// Zeroed, it is ready for use.
struct timelapse_queue {
    struct timelapse_request places[TIMELAPSE_QUEUE_LENGTH];
    uint32_t last_id;
    struct shoot *shoot; // the one under way, whose order may have been cancelled
};

// Drops the orders that have lapsed by then, with their videos. Returns when the next will, or CLOCK_NEVER.
int64_t timelapse_queue_expire(struct timelapse_queue *orders, int64_t now_us);
// Deletes the finished videos of a sheet that is being removed. Its other orders fail by themselves.
void timelapse_queue_forget_sheet(struct timelapse_queue *orders, const char *room, uint32_t sheet);
