// A bounded first-in, first-out queue of equal-sized items, from any threads to one reader.
// Pushing never blocks. Each queue's owner says what happens when it is full.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct queue;

struct queue *queue_create(size_t item_size, size_t capacity);
// The queue must be empty if its items own anything.
void queue_destroy(struct queue *queue);

// Copies the item in. False if the queue is full.
bool queue_push(struct queue *queue, const void *item);
// Copies the oldest item out, waiting for one until `deadline_us` (0: not at all). False if there is none.
bool queue_pop(struct queue *queue, void *item, int64_t deadline_us);
size_t queue_length(struct queue *queue);

// Ends the reader's waits, now and later. What is queued can still be popped.
void queue_close(struct queue *queue);
bool queue_is_closed(struct queue *queue);
