#include "api/backlog.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"

enum { MESSAGE_WEIGHT = 2, BYTES_PER_WEIGHT = 128 };
enum { CONNECTION_WEIGHT = 1 }; // so that the weight is also a reference count

struct backlog {
    atomic_int weight;
};

struct backlog *backlog_create(void)
{
    return memory_copy(&(struct backlog){CONNECTION_WEIGHT}, sizeof(struct backlog));
}

void backlog_abandon(struct backlog *backlog)
{
    backlog_remove(backlog, CONNECTION_WEIGHT);
}

int backlog_add(struct backlog *backlog, size_t events, size_t bytes)
{
    size_t content = MAX(events, bytes / BYTES_PER_WEIGHT);
    int weight = MAX((int)content, MESSAGE_WEIGHT);
    backlog->weight += weight;
    return weight;
}

void backlog_remove(struct backlog *backlog, int weight)
{
    if (backlog && atomic_fetch_sub(&backlog->weight, weight) == weight)
        free(backlog);
}

bool backlog_is_full(const struct backlog *backlog)
{
    return backlog->weight - CONNECTION_WEIGHT >= BACKLOG_CAPACITY;
}
