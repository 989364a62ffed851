#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

#include "base/pool.h"
#include "support/test.h"

enum { TASKS = 40 };

// Takes long enough that the pool uses its other threads.
static void spin_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
}

static void count_call(void *context, size_t index)
{
    spin_briefly();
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

struct rendezvous {
    pthread_barrier_t barrier;
    pthread_t threads[3];
};

// Tasks 1 and 2 finish only if two threads run them at once.
static void wait_for_other_task(void *context, size_t index)
{
    struct rendezvous *rendezvous = context;
    rendezvous->threads[index] = pthread_self();
    if (index == 0)
        spin_briefly();
    else
        pthread_barrier_wait(&rendezvous->barrier);
}

static pthread_t find_worker(struct pool *pool)
{
    struct rendezvous rendezvous;
    pthread_barrier_init(&rendezvous.barrier, NULL, 2);
    pool_run(pool, wait_for_other_task, &rendezvous, 3);
    pthread_barrier_destroy(&rendezvous.barrier);
    return rendezvous.threads[pthread_equal(rendezvous.threads[1], pthread_self()) ? 2 : 1];
}

static void a_long_run_uses_several_threads(void **state)
{
    (void)state;
    struct error error;
    struct pool *pool = pool_create(2, &error);
    assert_false(pthread_equal(find_worker(pool), pthread_self()));
    pool_destroy(pool);
}

struct nested_calls {
    struct pool *pool;
    struct rendezvous rendezvous;
    int threads[2][TASKS];
};

static void note_thread(void *context, size_t index)
{
    spin_briefly();
    ((int *)context)[index] = pool_thread_index();
}

static void start_nested_runs(void *context, size_t index)
{
    struct nested_calls *nested_calls = context;
    pthread_barrier_wait(&nested_calls->rendezvous.barrier);
    pool_run(nested_calls->pool, note_thread, nested_calls->threads[index], TASKS / 2);
    pool_run_parallel(nested_calls->pool, note_thread, nested_calls->threads[index] + TASKS / 2, TASKS / 2);
}

static void a_nested_run_stays_on_its_thread(void **state)
{
    (void)state;
    struct error error;
    struct nested_calls nested_calls = {.pool = pool_create(2, &error)};
    pthread_barrier_init(&nested_calls.rendezvous.barrier, NULL, 2);
    pool_run_parallel(nested_calls.pool, start_nested_runs, &nested_calls, 2);
    for (int i = 0; i < TASKS; i++) {
        assert_int_equal(nested_calls.threads[0][i], 0);
        assert_int_equal(nested_calls.threads[1][i], 1);
    }
    pthread_barrier_destroy(&nested_calls.rendezvous.barrier);
    pool_destroy(nested_calls.pool);
}

static sem_t frozen, thawed;

static void freeze(int signal)
{
    (void)signal;
    sem_post(&frozen);
    sem_wait(&thawed);
}

static void a_worker_that_cannot_run_stalls_no_task(void **state)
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
    for (int run = 0; run < 5; run++)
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
        cmocka_unit_test(a_long_run_uses_several_threads),
        cmocka_unit_test(a_nested_run_stays_on_its_thread),
        cmocka_unit_test(a_worker_that_cannot_run_stalls_no_task),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
