// Plays a sheet's history on a thread of its own. It takes commands, and sends reports with the tiles that
// have changed. It shows the exact simulation while that can keep up, and the track's pictures otherwise.
#pragma once

#include "base/queue.h"
#include "history/history_source.h"
#include "stream/frame.h"

// A negative field leaves that setting as it is.
struct player_command {
    uint32_t number;
    int64_t tick;
    double speed;
    int playing, verify;
};

struct player_status {
    uint32_t steered; // the number of the last command applied
    uint32_t tick;
    uint32_t pictured; // the tick of the picture, which the track has from some time before
    double speed;
    bool playing, exact;
    char hash[SNAPSHOT_HASH_SIZE]; // may be empty
};

// Whoever receives it owns the frame and the settings, either of which may be NULL.
struct player_report {
    struct player_status status;
    struct frame *frame;
    json_t *settings;
};

struct player_channel {
    struct queue *commands;      // close it when cancelling, to wake the player
    struct queue *reports;       // the player draws nothing more while one is waiting
    _Atomic int64_t *simulating; // shared by all players of the server, and 0 at first
    bool has_priority;           // it may simulate when the server's budget is spent
};

// Returns true once the source's progress is cancelled, or false on error.
bool player_run(const struct player_channel *channel, const struct history_source *source,
                struct error *error);
