// Defers passes, and then runs them down the rows together, so that every pass processes a row while it is in
// the cache. compute_sweep_begin() says which passes may take part.
#pragma once

#include "base/buffer.h"
#include "base/pool.h"
#include "compute/kernel.h"

// A zeroed sweep is empty.
struct sweep {
    struct buffer passes, stamps;
    int height; // no stamp goes lower
    size_t bytes;
};

// A pass, then each of its stamps in turn, clipped.
void sweep_add_pass(struct sweep *sweep, compute_loop *loop, const struct compute_bindings *bindings);
void sweep_add_stamp(struct sweep *sweep, const struct compute_stamp *stamp);

// Leaves it empty.
void sweep_run(struct sweep *sweep, struct pool *pool);
