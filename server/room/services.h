// What the simulation's thread shares between all its rooms.
#pragma once

#include <stdatomic.h>

#include "base/outlet.h"
#include "base/worker.h"
#include "store/folder.h"
#include "stream/streamer.h"

// Written by the simulation, read from anywhere.
struct metrics {
    atomic_uint_least64_t ticks, late_ticks, step_us, shade_us, events, rooms, people, awake_sheets;
};

struct services {
    const struct folder *folder;
    struct compute *compute;
    struct outlet outlet;
    struct streamer *streamer;
    struct worker *storage;     // owns the room files
    struct worker *packer;      // compresses and hashes copies, at low priority
    atomic_size_t copied_bytes; // of pictures and snapshots that wait for the packer
    struct metrics metrics;
};
