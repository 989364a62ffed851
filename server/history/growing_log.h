// Lets background work follow the log of a sheet that is still being painted. The work goes in rounds: the
// room names an end, the work simulates up to it, and the room names the next. Any thread may use it.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct growing_log {
    // The room writes these in this order, and the work reads them in the opposite order.
    _Atomic uint64_t
        queue_position; // once the write queue has written this, the file has the log up to `end`
    _Atomic uint32_t end;
    atomic_bool complete; // `end` will not change again

    _Atomic uint32_t reached; // the tick up to which the work has simulated, or 0 until it has begun
};
