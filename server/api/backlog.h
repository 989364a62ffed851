// How much of what one connection has sent is still waiting. The network's thread adds to it, and stops
// reading the connection while it is full; the simulation's thread takes away. It outlives the connection for
// as long as anything waits.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// In weight: so many events, or half as many messages, or 256 KiB of text.
enum { BACKLOG_CAPACITY = 2048 };

struct backlog;

struct backlog *backlog_create(void);
// The connection has ended. NULL is ignored.
void backlog_abandon(struct backlog *backlog);

// Counts a message, even past the capacity. Returns its weight.
int backlog_add(struct backlog *backlog, size_t events, size_t bytes);
// From any thread. NULL is ignored.
void backlog_remove(struct backlog *backlog, int weight);
bool backlog_is_full(const struct backlog *backlog);
