// A room's jobs and replays. Private to features/history.
#pragma once

#include "room/room.h"

struct history {
    struct job *jobs;
    struct replay *replays;
    uint32_t last_job, last_replay;
};
