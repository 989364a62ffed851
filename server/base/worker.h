// A thread that runs tasks one at a time, in the order they came.
#pragma once

#include <stdbool.h>

struct worker;

// A background worker gives way to the other threads.
struct worker *worker_start(const char *name, bool background);
// Never blocks. Callers bound how many tasks they have waiting; more than some thousands is a bug.
void worker_post(struct worker *worker, void (*run)(void *argument), void *argument);
// Finishes the waiting tasks first.
void worker_stop(struct worker *worker);
