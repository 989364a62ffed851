#include "room/hub.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/queue.h"
#include "compute/compute.h"
#include "room/download.h"
#include "room/member.h"
#include "room/tell.h"

// Past CROWDED, requests are refused. The rest of the queue is for notices that a connection has gone, of
// which there is at most one for each accepted request.
enum { CROWDED = 32768, MAX_REQUESTS = 3 * CROWDED };
static const int64_t REQUESTS_US = 4 * US_PER_MS; // spent on requests before looking at the clocks again

struct hub {
    struct services services;
    struct queue *requests;
    struct room *rooms; // oldest first
};

static bool open_room(struct hub *hub, const char *path, struct error *error)
{
    struct room *room = room_open(&hub->services, path, error);
    if (!room)
        return false;
    struct room **link = &hub->rooms;
    while (*link && (*link)->record.created <= room->record.created)
        link = &(*link)->next;
    room->next = *link;
    *link = room;
    hub->services.metrics.rooms++;
    return true;
}

static bool open_rooms(struct hub *hub, struct error *error)
{
    glob_t files = folder_list_rooms(hub->services.folder);
    for (size_t i = 0; i < files.gl_pathc; i++)
        if (!open_room(hub, files.gl_pathv[i], error))
            log_error("room.unreadable", "%s is left as it is: %s", files.gl_pathv[i], error->text);
    globfree(&files);

    char path[PATH_MAX];
    return hub->rooms ||
           (room_create_file(hub->services.folder, path, error) && open_room(hub, path, error)) ||
           error_set(error, "cannot make a room in %s: %s", hub->services.folder->path, error->text);
}

struct hub *hub_open(const struct folder *folder, struct compute *compute, struct outlet outlet,
                     struct error *error)
{
    struct hub *hub = memory_new(1, sizeof *hub);
    hub->requests = queue_create(sizeof(struct request), MAX_REQUESTS);
    hub->services.folder = folder;
    hub->services.compute = compute;
    hub->services.outlet = outlet;
    hub->services.streamer = streamer_start(outlet);
    hub->services.storage = worker_start("storage", false);
    hub->services.packer = worker_start("packer", true);
    if (open_rooms(hub, error))
        return hub;
    hub_close(hub);
    return NULL;
}

void hub_invitation(const struct hub *hub, char code[ROOM_CODE_SIZE], char key[TOKEN_SIZE])
{
    snprintf(code, ROOM_CODE_SIZE, "%s", hub->rooms->record.code);
    identity_host_key(hub->services.folder, hub->rooms->record.id, key);
}

static struct room *find_room(const struct hub *hub, const char *code_or_id)
{
    struct room *room = hub->rooms;
    while (room && strcasecmp(room->record.code, code_or_id) != 0 &&
           strcasecmp(room->record.id, code_or_id) != 0)
        room = room->next;
    return room;
}

static void handle(struct hub *hub, const struct request *request)
{
    struct room *room = find_room(hub, request->room);
    if (request->type == REQUEST_PICTURE || request->type == REQUEST_LOG) {
        download_start(&hub->services, room, request);
    } else if (request->type == REQUEST_HELLO) {
        if (room)
            member_join(room, request);
        else
            tell_close(&hub->services, request->connection, CLOSE_NO_ROOM, "there is no such room");
    } else {
        struct member *member = room ? room->members : NULL;
        while (member && member->connection != request->connection)
            member = member->next;
        if (member) // otherwise it was sent away, and these are its last words
            member_handle(member, request);
    }
}

// Waits for a request until `due_us`, then takes those that are there, for a while. False if there was none.
static bool handle_requests(struct hub *hub, int64_t due_us)
{
    struct request request;
    if (!queue_pop(hub->requests, &request, due_us))
        return false;
    int64_t enough_us = clock_now_us() + REQUESTS_US;
    do {
        handle(hub, &request);
        json_decref(request.message);
    } while (clock_now_us() < enough_us && queue_pop(hub->requests, &request, 0));
    return true;
}

// Each awake sheet takes at most one step a round, so that overload slows all alike.
static int64_t run_rooms(struct hub *hub)
{
    int64_t due_us = CLOCK_NEVER;
    unsigned awake = 0;
    for (struct room *room = hub->rooms; room; room = room->next) {
        due_us = clock_earlier(due_us, room_run(room));
        for (const struct easel *easel = room->easels; easel; easel = easel->next)
            awake += easel->awake;
    }
    hub->services.metrics.awake_sheets = awake;
    return due_us;
}

bool hub_run(struct hub *hub, struct error *error)
{
    bool sound = true;
    while (sound && !hub_is_stopping(hub)) {
        handle_requests(hub, run_rooms(hub));
        sound = !compute_failed(hub->services.compute, error);
    }
    hub_stop(hub);
    while (sound && handle_requests(hub, 0))
        ;
    for (struct room *room = hub->rooms; room; room = room->next)
        room_close(room);
    return sound;
}

bool hub_close(struct hub *hub)
{
    for (struct request request; queue_pop(hub->requests, &request, 0);)
        json_decref(request.message);
    queue_destroy(hub->requests);
    streamer_stop(hub->services.streamer);
    worker_stop(hub->services.packer); // first, since its jobs end with work for the storage thread
    worker_stop(hub->services.storage);
    bool saved = true;
    for (struct room *room; (room = hub->rooms);) {
        hub->rooms = room->next;
        saved &= room_destroy(room);
    }
    free(hub);
    return saved;
}

void hub_stop(struct hub *hub)
{
    queue_close(hub->requests);
}

bool hub_is_stopping(struct hub *hub)
{
    return queue_is_closed(hub->requests);
}

bool hub_submit(struct hub *hub, struct request request)
{
    bool crowded = hub_is_stopping(hub) || queue_length(hub->requests) >= CROWDED ||
                   streamer_is_crowded(hub->services.streamer);
    if (crowded && request.type != REQUEST_GONE) {
        json_decref(request.message);
        return false;
    }
    if (request.type == REQUEST_ACK) { // straight there: a wait for a tick would pass for a slow link
        streamer_acknowledge(hub->services.streamer, request.connection, (uint32_t)request.update);
        json_decref(request.message);
    } else {
        bool queued = queue_push(hub->requests, &request);
        assert(queued);
    }
    return true;
}

bool hub_has_room(const struct hub *hub, const char *code_or_id)
{
    return find_room(hub, code_or_id) != NULL;
}

const struct metrics *hub_metrics(const struct hub *hub)
{
    return &hub->services.metrics;
}
