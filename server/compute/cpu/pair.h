// compute_run_pair on the CPU: the second pass follows a few rows behind the first.
#pragma once

#include "base/pool.h"
#include "compute/plan.h"

struct pair_pass {
    compute_loop *loop;
    struct compute_bindings bindings;
    const float *params;
};

void pair_run(struct pool *pool, const struct pair_pass passes[2], int reach, const struct plan *plan);
