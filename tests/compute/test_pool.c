#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

#include "base/pool.h"
#include "support/test.h"

enum { TASKS = 40 };

// Long enough that the pool shares the job out.
static void linger(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
}

static void count_call(void *context, size_t index)
{
    linger();
    atomic_fetch_add((atomic_int *)context + index, 1);
}

static void every_task_runs_once(void **state)
{
    (void)state;
    for (int threads = 1; threads <= 4; threads++) {
        struct error error;
        struct pool *pool = pool_create(threads, &error);
        assert_int_equal(pool_threads(pool), threads);
        for (size_t count = 0; count < TASKS; count += 3) {
            atomic_int calls[TASKS] = {0};
            pool_run(pool, count_call, calls, count);
            for (size_t i = 0; i < TASKS; i++)
                assert_int_equal(calls[i], i < count);
        }
        pool_destroy(pool);
    }
}

struct meeting {
    pthread_barrier_t barrier;
    pthread_t threads[3];
};

// Tasks 1 and 2 finish only if two threads run them at once.
static void meet(void *context, size_t index)
{
    struct meeting *meeting = context;
    meeting->threads[index] = pthread_self();
    if (index == 0)
        linger();
    else
        pthread_barrier_wait(&meeting->barrier);
}

static pthread_t find_worker(struct pool *pool)
{
    struct meeting meeting;
    pthread_barrier_init(&meeting.barrier, NULL, 2);
    pool_run(pool, meet, &meeting, 3);
    pthread_barrier_destroy(&meeting.barrier);
    return meeting.threads[pthread_equal(meeting.threads[1], pthread_self()) ? 2 : 1];
}

static void a_long_job_is_shared(void **state)
{
    (void)state;
    struct error error;
    struct pool *pool = pool_create(2, &error);
    assert_false(pthread_equal(find_worker(pool), pthread_self()));
    pool_destroy(pool);
}

struct nest {
    struct pool *pool;
    struct meeting meeting;
    int members[2][TASKS];
};

static void note_member(void *context, size_t index)
{
    linger();
    ((int *)context)[index] = pool_thread_index();
}

static void start_inner_jobs(void *context, size_t index)
{
    struct nest *nest = context;
    pthread_barrier_wait(&nest->meeting.barrier);
    pool_run(nest->pool, note_member, nest->members[index], TASKS / 2);
    pool_run_parallel(nest->pool, note_member, nest->members[index] + TASKS / 2, TASKS / 2);
}

static void a_job_within_a_shared_job_stays_on_its_thread(void **state)
{
    (void)state;
    struct error error;
    struct nest nest = {.pool = pool_create(2, &error)};
    pthread_barrier_init(&nest.meeting.barrier, NULL, 2);
    pool_run_parallel(nest.pool, start_inner_jobs, &nest, 2);
    for (int i = 0; i < TASKS; i++) {
        assert_int_equal(nest.members[0][i], 0);
        assert_int_equal(nest.members[1][i], 1);
    }
    pthread_barrier_destroy(&nest.meeting.barrier);
    pool_destroy(nest.pool);
}

static sem_t frozen, thawed;

static void freeze(int signal)
{
    (void)signal;
    sem_post(&frozen);
    sem_wait(&thawed);
}

static void a_worker_that_cannot_run_stalls_no_job(void **state)
{
    (void)state;
    struct error error;
    struct pool *pool = pool_create(2, &error);
    sem_init(&frozen, 0, 0);
    sem_init(&thawed, 0, 0);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = freeze}, NULL);
    pthread_kill(find_worker(pool), SIGUSR1);
    sem_wait(&frozen);

    atomic_int calls[TASKS] = {0};
    for (int job = 0; job < 5; job++)
        pool_run(pool, count_call, calls, TASKS);
    for (size_t i = 0; i < TASKS; i++)
        assert_int_equal(calls[i], 5);
    sem_post(&thawed);
    pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_runs_once),
        cmocka_unit_test(a_long_job_is_shared),
        cmocka_unit_test(a_job_within_a_shared_job_stays_on_its_thread),
        cmocka_unit_test(a_worker_that_cannot_run_stalls_no_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
