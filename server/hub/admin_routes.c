#include "hub/admin_routes.h"

#include <stdlib.h>
#include <string.h>

#include "api/keys.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/rate_limiter.h"
#include "base/sentence.h"
#include "features/class/invitation.h"
#include "hub/hub.h"
#include "hub/room_lifecycle.h"
#include "hub/room_listing.h"
#include "hub/room_loader.h"

// For each address, when anyone may make rooms. The teachers of one school may all start in the same minute.
static const struct rate NEW_ROOMS = {.burst = 30, .gap_us = 120 * US_PER_S};

struct admin_routes {
    struct server *server;
    struct rate_limiter new_rooms[ADDRESS_BUCKETS];
};

// Work for the storage thread.
struct storage_task {
    const struct server *server;
    struct http_request *request;
    struct listing listing;
    json_t *json; // the entries of all rooms, or of the new one
};

struct admin_routes *admin_create(struct server *server)
{
    struct admin_routes *admin = memory_new(1, sizeof *admin);
    admin->server = server;
    return admin;
}

void admin_destroy(struct admin_routes *admin)
{
    free(admin);
}

static bool is_owner(const struct http_request *request)
{
    return keys_match_owner(request->context->data_dir, request->secret);
}

static bool may_stop(const struct server *server, const struct http_request *request)
{
    return server->options.from_desktop && request->is_local;
}

static void send_list(void *argument)
{
    struct storage_task *task = argument;
    const struct server *server = task->server;
    for (size_t i = 0; i < json_array_size(task->json); i++)
        listing_measure(server->data_dir, json_array_get(task->json, i));
    char base_url[PUBLIC_URL_SIZE];
    enum reach reach =
        public_url_base(&server->options.public_address, http_request_query(task->request, "from"), base_url);
    bool can_open_lan = reach == REACH_LOOPBACK && server->options.open_lan && task->request->is_local;
    http_respond_json(task->request,
                      json_pack("{so si ss ss sb sb}", "rooms", task->json, "most", server->options.max_rooms,
                                "front", base_url, "reach", REACH_NAMES[reach], "can_open_lan", can_open_lan,
                                "can_stop", may_stop(server, task->request)));
    free(task);
}

static void list_rooms(void *context, struct http_request *request)
{
    struct admin_routes *admin = context;
    if (!is_owner(request)) {
        http_refuse(request, 403, SENTENCE(WRONG_OWNER_KEY));
        return;
    }
    struct storage_task task = {admin->server, request, .json = json_array()};
    struct buffer all = directory_list(admin->server->directory);
    const struct listing *listings = (const struct listing *)all.bytes;
    for (size_t i = 0; i < all.size / sizeof *listings; i++)
        json_array_append_new(task.json, listing_describe(admin->server, &listings[i]));
    buffer_free(&all);
    worker_post(admin->server->storage, send_list, memory_copy(&task, sizeof task));
}

static void make_file(void *argument)
{
    struct storage_task *task = argument;
    const struct server *server = task->server;
    struct error error;
    if (room_create_file(server->data_dir, &task->listing, &error)) {
        log_info("room.created", "%s", task->listing.id);
        listing_measure(server->data_dir, task->json);
        http_respond(task->request, http_json_response(201, task->json));
    } else {
        directory_remove(server->directory, task->listing.id);
        json_decref(task->json);
        http_refuse(task->request, 500, SENTENCE(CANNOT_MAKE_ROOM, &error));
    }
    free(task);
}

// False, with the request refused, if not.
static bool may_create(const struct admin_routes *admin, struct http_request *request)
{
    const struct server_options *options = &admin->server->options;
    int64_t wait_us =
        rate_limiter_wait_us(admin->new_rooms[request->address_bucket], NEW_ROOMS, clock_now_us());
    if (!is_owner(request) && !options->open) {
        http_refuse(request, 403, SENTENCE(OWNER_MAKES_ROOMS));
    } else if (directory_count(admin->server->directory) >= options->max_rooms) {
        http_refuse(request, 507, SENTENCE(TOO_MANY_ROOMS, options->max_rooms));
    } else if (!is_owner(request) && wait_us > 0) {
        struct http_response response = http_refusal_response(429, SENTENCE(ROOMS_MADE_TOO_FAST));
        response.retry_s = (int)(wait_us / US_PER_S) + 1;
        http_respond(request, response);
    } else {
        return true;
    }
    return false;
}

static void create_room(void *context, struct http_request *request)
{
    struct admin_routes *admin = context;
    struct server *server = admin->server;
    char name[NAME_SIZE];
    if (!may_create(admin, request) || !http_request_has_body(request, ROOM_NAME_BODY_BYTES) ||
        !room_name_read(request, name))
        return;
    if (!is_owner(request))
        rate_limiter_take(&admin->new_rooms[request->address_bucket], NEW_ROOMS, clock_now_us());
    struct storage_task task = {server, request,
                                .listing = directory_add(server->directory, server->options.node, name)};
    task.json = listing_describe(server, &task.listing);
    worker_post(server->storage, make_file, memory_copy(&task, sizeof task));
}

// A token will not do: a co-host may run a lesson, but not destroy it.
static void delete_room(void *context, struct http_request *request)
{
    struct admin_routes *admin = context;
    struct listing listing;
    if (!directory_find(admin->server->directory, request->room_id, &listing))
        http_refuse_with(request, REFUSAL_DELETED);
    else if (!keys_match_host(admin->server->data_dir, listing.id, listing.host_keys, request->secret))
        http_refuse(request, 403, SENTENCE(DELETE_NEEDS_HOST_KEY));
    else if (http_request_has_body(request, 0))
        room_lifecycle_delete(admin->server, request);
}

static void stop(void *context, struct http_request *request)
{
    struct admin_routes *admin = context;
    if (!is_owner(request)) {
        http_refuse(request, 403, SENTENCE(WRONG_OWNER_KEY));
    } else if (!may_stop(admin->server, request)) {
        http_refuse(request, 403, SENTENCE(STOP_REFUSED));
    } else {
        http_respond(request, (struct http_response){.status = 204});
        hub_stop(hub_of(admin->server));
    }
}

const struct route ADMIN_ROUTES[] = {
    {METHOD_POST, "/stop", .handle_without_room = stop},
    {METHOD_GET, "/rooms", .handle_without_room = list_rooms},
    {METHOD_POST, "/rooms", .handle_without_room = create_room},
    {METHOD_DELETE, "", .handle_without_room = delete_room},
    {0},
};
