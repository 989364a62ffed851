// The server's queue of timelapses that pages have asked for (protocol/history.md). One is rendered at a
// time. Rendering starts only when the page polls, and an entry expires when the page stops polling. The
// queue belongs to the simulation's thread.
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "store/room_tables.h"

enum { TIMELAPSE_QUEUE_LENGTH = 40 }; // a class can ask for one each

struct timelapse_entry {
    uint32_t id; // 0 for a free slot
    enum { TIMELAPSE_WAITING, TIMELAPSE_RENDERING, TIMELAPSE_DONE, TIMELAPSE_FAILED } state;
    char room[ROOM_ID_SIZE];
    uint32_t person, sheet;
    bool for_host;
    int seconds;
    int64_t polled_us; // when its page last polled

    FILE *video;        // once it is done
    struct error error; // if it has failed
};

// Zeroed, it is ready for use.
struct timelapse_queue {
    struct timelapse_entry entries[TIMELAPSE_QUEUE_LENGTH];
    uint32_t last_id;
    struct render_task *render; // the rendering under way, whose entry may have been cancelled
};

// Drops the entries that have expired by then, with their videos. Returns when the next will, or CLOCK_NEVER.
int64_t timelapse_queue_expire(struct timelapse_queue *queue, int64_t now_us);
// Deletes the finished videos of a sheet that is being removed. Its other entries fail by themselves.
void timelapse_queue_forget_sheet(struct timelapse_queue *queue, const char *room, uint32_t sheet);
