// Plays a sheet's past on a thread of its own. It obeys orders, and reports with the tiles that have changed.
// It shows the simulation's own picture while it can keep up, and the track's otherwise.
#pragma once

#include "base/queue.h"
#include "history/history_source.h"
#include "stream/frame.h"

// What is negative is left as it is.
struct player_order {
    uint32_t number;
    int64_t tick;
    double speed;
    int playing, verify;
};

struct player_status {
    uint32_t steered; // the number of the last order obeyed
    uint32_t tick;
    uint32_t pictured; // the tick of the picture, which the track has from some time before
    double speed;
    bool playing, exact;
    char hash[SNAPSHOT_HASH_SIZE]; // may be empty
};

// Its reader owns the frame and the settings, either of which may be NULL.
struct player_report {
    struct player_status status;
    struct frame *frame;
    json_t *settings;
};

struct player_link {
    struct queue *orders;        // close it along with a cancel
    struct queue *reports;       // the player draws nothing more while one is waiting
    _Atomic int64_t *simulating; // shared by all players of the server, and 0 at first
    bool favoured;               // it may simulate when others may not
};

// Returns when the background task is cancelled, or false on error.
bool player_run(const struct player_link *link, const struct history_source *source, struct error *error);
