// What the parts of room/history share. Private to that folder.
#pragma once

#include "room/room.h"

struct history {
    struct job *jobs;
    struct replay *replays;
    uint32_t last_job, last_replay;
};
