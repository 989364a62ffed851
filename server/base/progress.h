// How far long work has got, and whether it is still wanted. Any thread may use it.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "base/error.h"

struct progress {
    _Atomic float share; // 0 to 1
    atomic_bool cancelled;
};

// False, with an error, once the work is cancelled. Accepts NULL.
static inline bool progress_report(struct progress *progress, double done, double total, struct error *error)
{
    if (!progress)
        return true;
    progress->share = total > 0 ? (float)(done / total) : 0;
    return !progress->cancelled || error_set(error, "it was cancelled");
}
