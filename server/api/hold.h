// Keeps a room in memory while other threads work for it. A held room is never idle. It may still be closed,
// and so lose its live sheets and sessions, but `struct room` and its write queue stay until every hold has
// been released.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

struct hold {
    atomic_int count;
    atomic_bool closed; // set by the room's owner: holders should give up their work
};

// On the simulation's thread.
static inline struct hold *hold_acquire(struct hold *hold)
{
    hold->count++;
    return hold;
}

// From any thread. The hold may be freed as soon as this returns.
static inline void hold_release(struct hold *hold)
{
    hold->count--;
}
