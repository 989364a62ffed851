// What the parts of room/history share. Private to that folder.
#pragma once

#include "room/room.h"

struct history {
    struct state_load *state_loads; // oldest first, as are the background tasks
    struct background_task *tasks;
    struct job *jobs;
    struct replay *replays;
    uint32_t last_job, last_replay;
};
