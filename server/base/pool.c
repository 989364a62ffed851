#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"

// Waking a worker and being woken by it take some tens of microseconds each.
enum { MIN_PARALLEL_US = 100 };

// In `participants`: workers may still join. The bits below count those who have.
enum { OPEN = 1 << 16 };

// Each thread starts on its own part of a run, so that from one run to the next it meets the same data in
// its cache, and then helps with the others'.
struct pool_thread {
    struct pool *pool;
    pthread_t thread;
    sem_t wake;
    atomic_bool woken; // `wake` has been posted, and the worker has yet to wake
    atomic_size_t next;
    size_t end;
    char padding[64]; // keeps each `next` on its own cache line
};

// There is no mutex and no condition variable: a descheduled worker could hold the caller up in either.
struct pool {
    pool_task *task;
    void *context;
    atomic_int participants;
    sem_t last_worker_left;
    atomic_bool stopping;
    int thread_count;
    struct pool_thread threads[]; // the caller, then the workers
};

static _Thread_local int own_index;
static _Thread_local bool in_parallel_run;

static void wait_for(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0) // interrupted by a signal
        continue;
}

static bool run_next(struct pool *pool, struct pool_thread *owner)
{
    size_t index = atomic_fetch_add_explicit(&owner->next, 1, memory_order_relaxed);
    if (index >= owner->end)
        return false;
    pool->task(pool->context, index);
    return true;
}

static void run_remaining(struct pool *pool)
{
    in_parallel_run = true;
    for (int i = 0; i < pool->thread_count; i++)
        while (run_next(pool, &pool->threads[(own_index + i) % pool->thread_count]))
            continue;
    in_parallel_run = false;
}

static bool try_join(struct pool *pool)
{
    int participants = atomic_load(&pool->participants);
    while (participants & OPEN)
        if (atomic_compare_exchange_weak(&pool->participants, &participants, participants + 1))
            return true;
    return false;
}

static void *work(void *argument)
{
    struct pool_thread *self = argument;
    struct pool *pool = self->pool;
    own_index = (int)(self - pool->threads);
    for (wait_for(&self->wake); !atomic_load(&pool->stopping); wait_for(&self->wake)) {
        atomic_store(&self->woken, false);
        if (!try_join(pool))
            continue;
        run_remaining(pool);
        if (atomic_fetch_sub(&pool->participants, 1) == 1)
            sem_post(&pool->last_worker_left);
    }
    return NULL;
}

static void run_parallel(struct pool *pool, pool_task *task, void *context, size_t first, size_t end)
{
    pool->task = task;
    pool->context = context;
    size_t thread_count = (size_t)pool->thread_count;
    for (size_t i = 0; i < thread_count; i++) {
        atomic_store_explicit(&pool->threads[i].next, first + (end - first) * i / thread_count,
                              memory_order_relaxed);
        pool->threads[i].end = first + (end - first) * (i + 1) / thread_count;
    }

    atomic_store(&pool->participants, OPEN);
    for (size_t i = 1; i < thread_count && i < end - first; i++)
        if (!atomic_exchange(&pool->threads[i].woken, true))
            sem_post(&pool->threads[i].wake);
    run_remaining(pool);
    if (atomic_fetch_sub(&pool->participants, OPEN) != OPEN)
        wait_for(&pool->last_worker_left);
}

void pool_run(struct pool *pool, pool_task *task, void *context, size_t count)
{
    // Tasks differ a hundredfold in cost, so the first few are timed to predict the rest.
    int64_t start_us = clock_now_us();
    for (size_t done = 0; done < count;) {
        task(context, done++);
        int64_t left = (int64_t)(count - done);
        if (pool->thread_count > 1 && !in_parallel_run && left > 1 &&
            (clock_now_us() - start_us) * left > MIN_PARALLEL_US * (int64_t)done) {
            run_parallel(pool, task, context, done, count);
            return;
        }
    }
}

void pool_run_parallel(struct pool *pool, pool_task *task, void *context, size_t count)
{
    if (in_parallel_run || count < 2)
        pool_run(pool, task, context, count);
    else
        run_parallel(pool, task, context, 0, count);
}

static int count_cores(void)
{
    cpu_set_t allowed;
    int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return cores < POOL_MAX_THREADS ? cores : POOL_MAX_THREADS;
}

struct pool *pool_create(int threads, struct error *error)
{
    if (threads < 0 || threads > POOL_MAX_THREADS) {
        error_set(error, "cannot use %d threads: the limit is 1 to %d", threads, POOL_MAX_THREADS);
        return NULL;
    }
    if (threads == 0)
        threads = count_cores();

    struct pool *pool = memory_new(1, sizeof *pool + (size_t)threads * sizeof *pool->threads);
    sem_init(&pool->last_worker_left, 0, 0);
    for (pool->thread_count = 1; pool->thread_count < threads; pool->thread_count++) {
        struct pool_thread *worker = &pool->threads[pool->thread_count];
        worker->pool = pool;
        sem_init(&worker->wake, 0, 0);
        int failure = pthread_create(&worker->thread, NULL, work, worker);
        if (failure) {
            error_set(error, "cannot start %d threads: %s", threads, strerror(failure));
            pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_destroy(struct pool *pool)
{
    if (!pool)
        return;
    atomic_store(&pool->stopping, true);
    for (int i = 1; i < pool->thread_count; i++) {
        sem_post(&pool->threads[i].wake);
        pthread_join(pool->threads[i].thread, NULL);
        sem_destroy(&pool->threads[i].wake);
    }
    sem_destroy(&pool->last_worker_left);
    free(pool);
}

int pool_thread_index(void)
{
    return own_index;
}

int pool_threads(const struct pool *pool)
{
    return pool->thread_count;
}
