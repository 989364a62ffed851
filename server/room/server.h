// What the simulation's thread shares between all its rooms.
#pragma once

#include <stdatomic.h>

#include "api/http_request.h"
#include "api/keys.h"
#include "base/out_message.h"
#include "base/public_url.h"
#include "base/worker.h"
#include "room/directory.h"
#include "sheet/sheet.h"
#include "stream/streamer.h"

// What the server's owner chose at its start.
struct server_options {
    struct public_address public_address;
    char node; // the first letter of new ids and codes
    bool open; // anyone may make rooms
    int max_rooms;
    int keep_days;           // after a room was last used; 0 is for ever
    int64_t keep_free_bytes; // of the disk, for the rooms that are running
    int64_t room_bytes;      // that one room may take
    int64_t memory_bytes;    // the memory budget; 0 takes it from the machine or the cgroup
    int idle_s;              // for how long an empty room stays in memory
    int sheet_idle_s;        // the same, for a sheet that nothing uses
    int threads;             // for rebuilding a sheet; 0 is one a core
    bool from_desktop;       // it was started with no arguments, so there may be no terminal to stop it in
    char ticket_key[TOKEN_SIZE]; // see api/ticket.h

    // Makes the server listen on LAN_ADDRESS, on the simulation's thread. NULL if its address was chosen on
    // purpose.
    bool (*open_lan)(void *context, struct public_address *public_address, struct error *error);
    void *open_lan_context;
};

// Read from anywhere.
struct metrics {
    atomic_uint_least64_t ticks, late_ticks, step_us, shade_us, events, people, awake_sheets;
    atomic_uint_least64_t open_rooms, failing_rooms, loaded_sheets;
    atomic_uint_least64_t backlog;                // the messages and tasks that wait for the simulation
    atomic_uint_least64_t busy_percent, round_us; // of the simulation's last second; its longest round
};

// What the past of all rooms takes just now, so that it can be bounded.
struct history_load {
    int jobs, replays;
    int64_t replay_pixels;
    _Atomic int64_t simulating; // replays, in shares that player.c defines
};

// See memory_budget.h.
struct memory_budget {
    int64_t limit;      // bytes
    int64_t reserved;   // by jobs, replays and timelapses, each of which adds its bytes while it runs
    struct room *rooms; // those that may have sheets in memory
    int64_t refused_us; // when a request was last refused, or 0
    int64_t next_log_us;
    _Atomic uint64_t refusals;
};

struct server {
    struct server_options options;
    const struct data_dir *data_dir;
    struct directory *directory;
    struct room_slot *room_slots; // the rooms in memory
    bool stopping, lost_changes;

    struct compute *compute;
    struct sender sender;
    struct streamer *streamer;
    struct worker *storage;       // owns the room files
    struct worker *compressor;    // compresses and hashes copies, at low priority
    struct worker *loader_thread; // rebuilds the sheets of rooms that are opening
    atomic_size_t copied_bytes;   // of pictures and snapshots that wait for the compressor
    struct http_context http;
    struct metrics metrics;
    struct history_load history;
    struct memory_budget memory;
    struct timelapse_queue *timelapses;  // the history feature's
    struct sheet_spec demo_spec;         // of the sheets on which the sample painting can play
    const struct live_sheet *keyframing; // the one sheet whose keyframe is being copied, or NULL
};
