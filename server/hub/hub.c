#include "hub/hub.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/inhibitor.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/queue.h"
#include "compute/compute.h"
#include "features/demo/demo.h"
#include "features/history/timelapse_queue.h"
#include "hub/admin_routes.h"
#include "hub/retention.h"
#include "hub/room_lifecycle.h"
#include "hub/room_loader.h"
#include "hub/router.h"
#include "room/memory_budget.h"

// Past CROWDED, requests are refused and each connection is paused after one more message. The rest of the
// queue is for those, for hub_post, and for notices that a connection has gone.
enum { CROWDED = 32768, MAX_ITEMS = 3 * CROWDED };
enum { MAX_REQUESTS = 4096 }; // a caller who leaves does not free the work that it began
// Spent on the queue before looking at the clocks again, or as long as the last round if that is more.
static const int64_t ITEMS_US = 4 * US_PER_MS;
static const int64_t DRAIN_US = 5 * US_PER_S; // for what waits at a stop; clients send the rest again
static const int64_t UTILIZATION_US = US_PER_S;

struct queue_item {
    void (*run)(void *argument); // if there is one, `incoming` is unused
    void *argument;
    struct incoming incoming;
};

// The simulation's work since the metrics last showed it.
struct utilization {
    int64_t since_us, busy_us, longest_round_us;
};

struct hub {
    struct server server; // first, so that it leads back here
    struct queue *queue;
    struct admin_routes *admin;
    struct utilization utilization;
    int64_t sweep_us;                 // when old rooms are next looked for
    struct compute *fallback_compute; // for a back end that has failed
    struct timelapse_queue timelapses;
    struct inhibitor inhibitor;
    atomic_bool stop_requested;
};

static bool make_first_room(struct server *server, struct error *error)
{
    struct listing listing = directory_add(server->directory, server->options.node, "");
    return room_create_file(server->data_dir, &listing, error) ||
           error_set(error, "cannot make a room in %s: %s", server->data_dir->path, error->text);
}

struct hub *hub_open(const struct data_dir *data_dir, struct compute *compute, struct sender sender,
                     const struct server_options *options, struct error *error)
{
    struct hub *hub = memory_new(1, sizeof *hub);
    struct server *server = &hub->server;
    hub->queue = queue_create(sizeof(struct queue_item), MAX_ITEMS);
    hub->admin = admin_create(server);
    hub->utilization.since_us = clock_now_us();
    server->options = *options;
    memory_budget_init(&server->memory, options->memory_bytes);
    server->data_dir = data_dir;
    server->directory = directory_read(data_dir);
    server->compute = compute;
    server->timelapses = &hub->timelapses;
    server->demo_spec = demo_read_spec();
    server->sender = sender;
    server->http.sender = sender;
    server->http.data_dir = data_dir;
    server->http.keep_free_bytes = options->keep_free_bytes;
    server->streamer = streamer_start(sender);
    server->storage = worker_start("storage", false);
    server->compressor = worker_start("compressor", true);
    server->loader_thread = worker_start("loader", false);
    hub->sweep_us = retention_sweep(server);
    if (directory_find_oldest(server->directory, &(struct listing){0}) || make_first_room(server, error))
        return hub;
    hub_close(hub);
    return NULL;
}

static void handle_item(struct hub *hub, struct queue_item *item)
{
    struct http_request *request = item->incoming.request;
    hub->server.metrics.backlog--;
    if (item->run)
        item->run(item->argument);
    else if (request && !router_match(request))
        return;
    else if (request && request->route->handle_without_room)
        request->route->handle_without_room(hub->admin, request);
    else
        room_lifecycle_receive(&hub->server, &item->incoming);
}

// Waits for an item until `due_us`, then takes those that are there, for a while. False if there was none.
static bool handle_items(struct hub *hub, int64_t due_us, int64_t round_us)
{
    struct queue_item item;
    if (!queue_pop(hub->queue, &item, due_us))
        return false;
    int64_t start_us = clock_now_us();
    do
        handle_item(hub, &item);
    while (clock_now_us() < start_us + MAX(ITEMS_US, round_us) && queue_pop(hub->queue, &item, 0));
    hub->utilization.busy_us += clock_now_us() - start_us;
    return true;
}

// Returns when to do so again, which an idle server never need.
static int64_t publish_utilization(struct utilization *utilization, struct metrics *metrics, int64_t now_us)
{
    if (now_us >= utilization->since_us + UTILIZATION_US) {
        metrics->busy_percent = 100 * utilization->busy_us / (now_us - utilization->since_us);
        metrics->round_us = utilization->longest_round_us;
        *utilization = (struct utilization){.since_us = now_us};
    }
    return utilization->busy_us > 0 || metrics->busy_percent > 0 ? utilization->since_us + UTILIZATION_US
                                                                 : CLOCK_NEVER;
}

// Waits for more to do, but not past `until_us`.
static void run_round(struct hub *hub, int64_t until_us)
{
    int64_t start_us = clock_now_us(), due_us = room_lifecycle_run(&hub->server), now_us = clock_now_us();
    struct utilization *utilization = &hub->utilization;
    utilization->busy_us += now_us - start_us;
    if (utilization->longest_round_us < now_us - start_us)
        utilization->longest_round_us = now_us - start_us;
    inhibitor_set(&hub->inhibitor,
                  hub->server.room_slots && public_address_is_shared(&hub->server.options.public_address));
    if (now_us >= hub->sweep_us)
        hub->sweep_us = retention_sweep(&hub->server);
    due_us = clock_earlier(due_us, hub->sweep_us);
    due_us = clock_earlier(due_us, timelapse_queue_expire(hub->server.timelapses, now_us));
    due_us = clock_earlier(due_us, publish_utilization(utilization, &hub->server.metrics, now_us));
    handle_items(hub, clock_earlier(due_us, until_us), now_us - start_us);
}

// Every room closes, with its log saved, and is opened again on the CPU when its pages come back.
static bool fall_back(struct hub *hub, const struct error *failure)
{
    struct server *server = &hub->server;
    struct compute_options options = {COMPUTE_CPU, .threads = server->options.threads};
    if (hub->fallback_compute || !(hub->fallback_compute = compute_create(&options, &(struct error){0})))
        return false;
    log_error("backend.failed", "%s; carrying on with %s", failure->text,
              compute_describe(hub->fallback_compute));
    room_lifecycle_close_all(server); // while they can still see that their sheets are not to be trusted
    server->compute = hub->fallback_compute;
    return true;
}

bool hub_run(struct hub *hub, struct error *error)
{
    bool healthy = true;
    while (healthy && !hub->stop_requested) {
        run_round(hub, CLOCK_NEVER);
        healthy = !compute_failed(hub->server.compute, error) || fall_back(hub, error);
    }
    hub->stop_requested = true;
    while (healthy && handle_items(hub, 0, 0))
        ;
    int64_t until_us = clock_now_us() + DRAIN_US;
    while (healthy && room_lifecycle_has_messages(&hub->server) && clock_now_us() < until_us)
        run_round(hub, until_us);
    hub->server.stopping = true;
    room_lifecycle_close_all(&hub->server);
    while (hub->server.room_slots)
        run_round(hub, CLOCK_NEVER);
    return healthy;
}

bool hub_close(struct hub *hub)
{
    struct server *server = &hub->server;
    while (handle_items(hub, 0, 0)) // the last to be submitted, which find no room open
        ;
    timelapse_queue_expire(server->timelapses, CLOCK_NEVER);
    inhibitor_set(&hub->inhibitor, false);
    streamer_stop(server->streamer);
    worker_stop(server->loader_thread);
    worker_stop(server->compressor);
    worker_stop(server->storage);
    directory_destroy(server->directory);
    admin_destroy(hub->admin);
    queue_destroy(hub->queue);
    compute_destroy(hub->fallback_compute);
    bool saved = !server->lost_changes;
    free(hub);
    return saved;
}

static void push(struct hub *hub, const struct queue_item *item)
{
    hub->server.metrics.backlog++;
    bool queued = queue_push(hub->queue, item);
    assert(queued);
}

void hub_post(struct server *server, void (*run)(void *), void *argument)
{
    push(hub_of(server), &(struct queue_item){.run = run, .argument = argument});
}

static void wake(void *nothing)
{
    (void)nothing;
}

void hub_stop(struct hub *hub)
{
    hub->stop_requested = true;
    hub_post(&hub->server, wake, NULL);
}

bool hub_is_crowded(struct hub *hub)
{
    return queue_length(hub->queue) >= CROWDED || streamer_is_overloaded(hub->server.streamer);
}

enum refusal hub_submit(struct hub *hub, struct incoming incoming)
{
    const struct client_message *message = &incoming.message;
    if (hub->stop_requested && message->type != MESSAGE_DISCONNECT) {
        incoming_free(&incoming);
        return REFUSAL_STOPPING;
    }
    if (incoming.request && (hub_is_crowded(hub) || hub->server.http.request_count > MAX_REQUESTS))
        return REFUSAL_BUSY;
    if (message->type == MESSAGE_ACK) { // straight there: a wait for a tick would pass for a slow link
        streamer_acknowledge(hub->server.streamer, message->connection, message_integer(message, "update"));
        incoming_free(&incoming);
    } else {
        push(hub, &(struct queue_item){.incoming = incoming});
    }
    return REFUSAL_NONE;
}

struct server *hub_server(struct hub *hub)
{
    return &hub->server;
}

struct hub *hub_of(struct server *server)
{
    return (struct hub *)server;
}
