// A fork-join thread pool. The calling thread works too, and waits only for tasks that a worker has begun, so
// a worker that the system has descheduled costs a run nothing unless it had joined. Idle workers sleep.
#pragma once

#include <stddef.h>

#include "base/error.h"

enum { POOL_MAX_THREADS = 256 };

struct pool;

typedef void pool_task(void *context, size_t index);

// `threads` counts the caller, so 1 starts none. 0 is one for each core that this process may use.
struct pool *pool_create(int threads, struct error *error);

// Accepts NULL.
void pool_destroy(struct pool *pool);

int pool_threads(const struct pool *pool);

// Which of its pool's threads this is. 0 is the caller.
int pool_thread_index(void);

// Calls task(context, i) once for each i below `count`, in any order and on any thread, and returns when all
// have returned. A run too short to repay waking a worker stays on the calling thread. One run at a time: one
// that a parallel run's task starts stays on that task's thread.
void pool_run(struct pool *pool, pool_task *task, void *context, size_t count);
// The same, for a run that is known to be worth waking the workers for.
void pool_run_parallel(struct pool *pool, pool_task *task, void *context, size_t count);
