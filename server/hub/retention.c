#include "hub/retention.h"

#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "hub/room_lifecycle.h"

enum { S_PER_DAY = 24 * 3600 };
static const int64_t SWEEP_US = 3600 * US_PER_S;

struct expiry {
    const struct data_dir *data_dir;
    struct buffer listings;
};

static void remove_files(void *argument)
{
    struct expiry *expiry = argument;
    const struct listing *rooms = (const struct listing *)expiry->listings.bytes;
    for (size_t i = 0; i < expiry->listings.size / sizeof *rooms; i++) {
        struct error error;
        if (data_dir_remove_room(expiry->data_dir, rooms[i].id, &error))
            log_info("room.expired", "%s", rooms[i].id);
        else
            log_error("room.undeletable", "%s.room cannot be removed: %s", rooms[i].id, error.text);
    }
    buffer_free(&expiry->listings);
    free(expiry);
}

// Every visit writes to a room's file. One that cannot be read is never touched.
static bool has_expired(const struct server *server, const struct listing *room)
{
    int64_t used, bytes;
    data_dir_measure_room(server->data_dir, room->id, &used, &bytes);
    return used > 0 && used < time(NULL) - (int64_t)server->options.keep_days * S_PER_DAY &&
           !room->problem.text[0] && !room_lifecycle_is_in_memory(server, room->id);
}

int64_t retention_sweep(struct server *server)
{
    if (server->options.keep_days == 0)
        return CLOCK_NEVER;
    struct expiry expiry = {.data_dir = server->data_dir};
    struct buffer all = directory_list(server->directory);
    const struct listing *rooms = (const struct listing *)all.bytes;
    for (size_t i = 0; i < all.size / sizeof *rooms; i++) {
        if (has_expired(server, &rooms[i])) {
            directory_remove(server->directory, rooms[i].id);
            buffer_append(&expiry.listings, &rooms[i], sizeof *rooms);
        }
    }
    buffer_free(&all);
    worker_post(server->storage, remove_files, memory_copy(&expiry, sizeof expiry));
    return clock_now_us() + SWEEP_US;
}
