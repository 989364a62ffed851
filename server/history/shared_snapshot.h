// A reference-counted snapshot, which several live sheets may be waiting to load, along with what a room must
// know of the hands that painted it. Only one thread at a time may use it.
#pragma once

#include "base/buffer.h"
#include "sheet/snapshot.h"

struct shared_snapshot {
    int references;
    uint32_t branch; // that it was copied from, or 0
    struct snapshot snapshot;
    struct buffer open_hands; // the `who`, as uint32_t, of each stroke that is under way in it
    bool has_foreign_hands;   // it was painted in another room, whose hand numbers may also be in use here
};

// It is empty, and has one reference.
struct shared_snapshot *shared_snapshot_create(void);
// Returns its argument.
struct shared_snapshot *shared_snapshot_retain(struct shared_snapshot *shared);
// Accepts NULL.
void shared_snapshot_release(struct shared_snapshot *shared);
