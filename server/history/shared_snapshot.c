#include "history/shared_snapshot.h"

#include <stdlib.h>

#include "base/memory.h"

struct shared_snapshot *shared_snapshot_create(void)
{
    return shared_snapshot_retain(memory_new(1, sizeof(struct shared_snapshot)));
}

struct shared_snapshot *shared_snapshot_retain(struct shared_snapshot *shared)
{
    shared->references++;
    return shared;
}

void shared_snapshot_release(struct shared_snapshot *shared)
{
    if (!shared || --shared->references > 0)
        return;
    snapshot_free(&shared->snapshot);
    buffer_free(&shared->open_hands);
    free(shared);
}
