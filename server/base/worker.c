#include "base/worker.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/queue.h"

enum { MAX_TASKS = 16384, BACKGROUND_NICENESS = 5 };

struct task {
    void (*run)(void *);
    void *argument;
};

struct worker {
    pthread_t thread;
    struct queue *tasks;
    bool background;
};

static void *work(void *argument)
{
    struct worker *worker = argument;
    if (worker->background)
        setpriority(PRIO_PROCESS, gettid(), BACKGROUND_NICENESS); // on Linux, this thread's alone
    for (struct task task; queue_pop(worker->tasks, &task, CLOCK_NEVER);)
        task.run(task.argument);
    return NULL;
}

struct worker *worker_start(const char *name, bool background)
{
    struct worker *worker = memory_new(1, sizeof *worker);
    worker->tasks = queue_create(sizeof(struct task), MAX_TASKS);
    worker->background = background;
    if (pthread_create(&worker->thread, NULL, work, worker) != 0)
        abort();
    pthread_setname_np(worker->thread, name);
    return worker;
}

void worker_post(struct worker *worker, void (*run)(void *), void *argument)
{
    bool queued = queue_push(worker->tasks, &(struct task){run, argument});
    assert(queued);
}

void worker_stop(struct worker *worker)
{
    queue_close(worker->tasks);
    pthread_join(worker->thread, NULL);
    queue_destroy(worker->tasks);
    free(worker);
}
