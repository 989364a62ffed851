#include "base/worker.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/queue.h"

enum { MAX_JOBS = 16384, BACKGROUND_NICENESS = 5 };

struct job {
    void (*run)(void *);
    void *argument;
};

struct worker {
    pthread_t thread;
    struct queue *jobs;
    bool background;
};

static void *work(void *argument)
{
    struct worker *worker = argument;
    if (worker->background)
        setpriority(PRIO_PROCESS, gettid(), BACKGROUND_NICENESS); // on Linux, this thread's alone
    for (struct job job; queue_pop(worker->jobs, &job, CLOCK_NEVER);)
        job.run(job.argument);
    return NULL;
}

struct worker *worker_start(const char *name, bool background)
{
    struct worker *worker = memory_new(1, sizeof *worker);
    worker->jobs = queue_create(sizeof(struct job), MAX_JOBS);
    worker->background = background;
    if (pthread_create(&worker->thread, NULL, work, worker) != 0)
        abort();
    pthread_setname_np(worker->thread, name);
    return worker;
}

void worker_post(struct worker *worker, void (*run)(void *), void *argument)
{
    bool queued = queue_push(worker->jobs, &(struct job){run, argument});
    assert(queued);
}

void worker_stop(struct worker *worker)
{
    queue_close(worker->jobs);
    pthread_join(worker->thread, NULL);
    queue_destroy(worker->jobs);
    free(worker);
}
