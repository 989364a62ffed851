#include "base/queue.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"

struct queue {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    size_t item_size, capacity, first, length;
    bool closed;
    char *items;
};

struct queue *queue_create(size_t item_size, size_t capacity)
{
    struct queue *queue = memory_new(1, sizeof *queue);
    queue->item_size = item_size;
    queue->capacity = capacity;
    queue->items = memory_new(capacity, item_size);
    pthread_mutex_init(&queue->mutex, NULL);
    pthread_cond_init(&queue->changed, NULL);
    return queue;
}

void queue_destroy(struct queue *queue)
{
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->mutex);
    free(queue->items);
    free(queue);
}

static void *slot(const struct queue *queue, size_t position)
{
    return queue->items + (queue->first + position) % queue->capacity * queue->item_size;
}

bool queue_push(struct queue *queue, const void *item)
{
    pthread_mutex_lock(&queue->mutex);
    bool fits = queue->length < queue->capacity;
    if (fits)
        memcpy(slot(queue, queue->length++), item, queue->item_size);
    pthread_mutex_unlock(&queue->mutex);
    pthread_cond_signal(&queue->changed);
    return fits;
}

// False once the deadline has passed.
static bool wait_for_change(struct queue *queue, int64_t deadline_us)
{
    if (deadline_us == CLOCK_NEVER)
        return pthread_cond_wait(&queue->changed, &queue->mutex) == 0;
    struct timespec deadline = {deadline_us / US_PER_S, deadline_us % US_PER_S * 1000};
    return deadline_us > 0 &&
           pthread_cond_clockwait(&queue->changed, &queue->mutex, CLOCK_MONOTONIC, &deadline) == 0;
}

bool queue_pop(struct queue *queue, void *item, int64_t deadline_us)
{
    pthread_mutex_lock(&queue->mutex);
    while (queue->length == 0 && !queue->closed && wait_for_change(queue, deadline_us))
        ;
    bool found = queue->length > 0;
    if (found) {
        memcpy(item, slot(queue, 0), queue->item_size);
        // Starting over when empty keeps a quiet queue to its first few pages.
        queue->first = --queue->length > 0 ? (queue->first + 1) % queue->capacity : 0;
    }
    pthread_mutex_unlock(&queue->mutex);
    return found;
}

size_t queue_length(struct queue *queue)
{
    pthread_mutex_lock(&queue->mutex);
    size_t length = queue->length;
    pthread_mutex_unlock(&queue->mutex);
    return length;
}

void queue_close(struct queue *queue)
{
    pthread_mutex_lock(&queue->mutex);
    queue->closed = true;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->mutex);
}

bool queue_is_closed(struct queue *queue)
{
    pthread_mutex_lock(&queue->mutex);
    bool closed = queue->closed;
    pthread_mutex_unlock(&queue->mutex);
    return closed;
}
