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
enum { WORTH_SHARING_US = 100 };

// In pool.attendance: workers may still join. The bits below count those who have.
enum { OPEN = 1 << 16 };

// Each thread starts on its own share of a job, so that from one job to the next it meets the same data in
// its cache, and then helps with the others'.
struct member {
    struct pool *pool;
    pthread_t thread;
    sem_t wake;
    atomic_bool called; // `wake` has been posted, and the worker has yet to answer
    atomic_size_t next;
    size_t end;
    char padding[64]; // keeps each `next` on its own cache line
};

// There is no mutex and no condition variable: a descheduled worker could hold the caller up in either.
struct pool {
    pool_task *task;
    void *context;
    atomic_int attendance;
    sem_t last_worker_left;
    atomic_bool stopping;
    int threads;
    struct member members[]; // the caller, then the workers
};

static _Thread_local int own_member;
static _Thread_local bool in_shared_job;

static void wait_for(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0) // interrupted by a signal
        continue;
}

static bool run_next(struct pool *pool, struct member *share)
{
    size_t index = atomic_fetch_add_explicit(&share->next, 1, memory_order_relaxed);
    if (index >= share->end)
        return false;
    pool->task(pool->context, index);
    return true;
}

static void run_remaining(struct pool *pool)
{
    in_shared_job = true;
    for (int i = 0; i < pool->threads; i++)
        while (run_next(pool, &pool->members[(own_member + i) % pool->threads]))
            continue;
    in_shared_job = false;
}

static bool join_job(struct pool *pool)
{
    int attendance = atomic_load(&pool->attendance);
    while (attendance & OPEN)
        if (atomic_compare_exchange_weak(&pool->attendance, &attendance, attendance + 1))
            return true;
    return false;
}

static void *work(void *argument)
{
    struct member *self = argument;
    struct pool *pool = self->pool;
    own_member = (int)(self - pool->members);
    for (wait_for(&self->wake); !atomic_load(&pool->stopping); wait_for(&self->wake)) {
        atomic_store(&self->called, false);
        if (!join_job(pool))
            continue;
        run_remaining(pool);
        if (atomic_fetch_sub(&pool->attendance, 1) == 1)
            sem_post(&pool->last_worker_left);
    }
    return NULL;
}

static void share_out(struct pool *pool, pool_task *task, void *context, size_t first, size_t end)
{
    pool->task = task;
    pool->context = context;
    size_t threads = (size_t)pool->threads;
    for (size_t i = 0; i < threads; i++) {
        atomic_store_explicit(&pool->members[i].next, first + (end - first) * i / threads,
                              memory_order_relaxed);
        pool->members[i].end = first + (end - first) * (i + 1) / threads;
    }

    atomic_store(&pool->attendance, OPEN);
    for (size_t i = 1; i < threads && i < end - first; i++)
        if (!atomic_exchange(&pool->members[i].called, true))
            sem_post(&pool->members[i].wake);
    run_remaining(pool);
    if (atomic_fetch_sub(&pool->attendance, OPEN) != OPEN)
        wait_for(&pool->last_worker_left);
}

void pool_run(struct pool *pool, pool_task *task, void *context, size_t count)
{
    // Tasks differ a hundredfold in cost, so the first few are timed to foretell the rest.
    int64_t start_us = clock_now_us();
    for (size_t done = 0; done < count;) {
        task(context, done++);
        int64_t left = (int64_t)(count - done);
        if (pool->threads > 1 && !in_shared_job && left > 1 &&
            (clock_now_us() - start_us) * left > WORTH_SHARING_US * (int64_t)done) {
            share_out(pool, task, context, done, count);
            return;
        }
    }
}

void pool_share(struct pool *pool, pool_task *task, void *context, size_t count)
{
    if (in_shared_job || count < 2)
        pool_run(pool, task, context, count);
    else
        share_out(pool, task, context, 0, count);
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

    struct pool *pool = memory_new(1, sizeof *pool + (size_t)threads * sizeof *pool->members);
    sem_init(&pool->last_worker_left, 0, 0);
    for (pool->threads = 1; pool->threads < threads; pool->threads++) {
        struct member *worker = &pool->members[pool->threads];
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
    for (int i = 1; i < pool->threads; i++) {
        sem_post(&pool->members[i].wake);
        pthread_join(pool->members[i].thread, NULL);
        sem_destroy(&pool->members[i].wake);
    }
    sem_destroy(&pool->last_worker_left);
    free(pool);
}

int pool_member(void)
{
    return own_member;
}

int pool_threads(const struct pool *pool)
{
    return pool->threads;
}
