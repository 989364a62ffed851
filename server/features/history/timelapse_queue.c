#include "features/history/timelapse_queue.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "api/route.h"
#include "base/clock.h"
#include "base/memory.h"
#include "features/export/picture_export.h"
#include "history/timelapse.h"
#include "room/background_task.h"
#include "room/route_sheet.h"

enum { MIN_SECONDS = TIMELAPSE_HELD_S + 1, DEFAULT_SECONDS = 30, MAX_SECONDS = 60 };
enum { PLACES_FOR_HOSTS = 4 };
enum { SHOOTING_NICENESS = 15 };               // ffmpeg inherits it, and has a thread or more for each core
static const int64_t LAPSE_US = 90 * US_PER_S; // a hidden page may ask only once a minute
static const int64_t TURN_US = 3 * US_PER_S;   // one that has not asked for this long holds nobody up

// The making of one order's film.
struct shoot {
    struct background_task task;
    uint32_t order;
    int seconds;
    struct picture last; // its pixels are a copy
    FILE *video;
};

static bool is_wanted(void *context, struct error *error)
{
    struct shoot *shoot = context;
    return !shoot->task.progress.cancelled || error_set(error, "nobody was waiting for it");
}

static bool run_shoot(struct background_task *task, const struct branch_reader *branch_reader,
                      struct error *error)
{
    struct shoot *shoot = (struct shoot *)task;
    setpriority(PRIO_PROCESS, gettid(), SHOOTING_NICENESS);
    if (!shoot->last.height)
        return error_set(error, "the back end has failed");
    struct timelapse timelapse = {branch_reader,  &task->sheet.spec, task->tick,        shoot->last,
                                  shoot->seconds, &task->progress,   {is_wanted, shoot}};
    // An MP4 is not written in order, so it cannot be sent as it is made. It is small, and the disk may be
    // full.
    shoot->video = fdopen(memfd_create("timelapse", MFD_CLOEXEC), "w+");
    if (!shoot->video)
        return error_set(error, "%s", strerror(errno));
    return timelapse_make(&timelapse, shoot->video, error);
}

static struct timelapse_request *find(struct timelapse_queue *orders, uint32_t id)
{
    for (struct timelapse_request *order = orders->places; order < orders->places + TIMELAPSE_QUEUE_LENGTH;
         order++)
        if (order->id == id)
            return order;
    return NULL;
}

static void finish_shoot(struct room *room, struct background_task *task)
{
    struct shoot *shoot = (struct shoot *)task;
    struct timelapse_request *order = find(room->server->timelapses, shoot->order);
    if (order) {
        order->state = task->succeeded ? TIMELAPSE_DONE : TIMELAPSE_FAILED;
        order->error = task->error;
        if (task->progress.cancelled)
            error_set(&order->error, "its sheet has been removed");
    }
    if (order && task->succeeded)
        order->video = shoot->video;
    else if (shoot->video)
        fclose(shoot->video);
    room->server->timelapses->shoot = NULL;
    export_free_picture(room->server, &shoot->last);
    free(shoot);
}

static void start_shoot(struct room *room, struct timelapse_request *order)
{
    struct live_sheet *live = room_find_sheet(room, order->sheet);
    if (!live) {
        order->state = TIMELAPSE_FAILED;
        error_set(&order->error, "its sheet has been removed");
        return;
    }
    struct shoot *shoot = memory_new(1, sizeof *shoot);
    *shoot = (struct shoot){
        .task = {run_shoot, finish_shoot, .lasting = true, .lenient = true},
        .order = order->id,
        .seconds = order->seconds,
        .last = export_copy_picture(room, live),
    };
    order->state = TIMELAPSE_RENDERING;
    room->server->timelapses->shoot = shoot;
    task_start(room, live, &shoot->task);
}

// Hosts go first, and otherwise the oldest.
static bool has_turn(const struct timelapse_queue *orders, const struct timelapse_request *order)
{
    for (const struct timelapse_request *other = orders->places;
         other < orders->places + TIMELAPSE_QUEUE_LENGTH; other++) {
        bool ahead = other->for_host == order->for_host ? other->id < order->id : other->for_host;
        if (other->id && other->state == TIMELAPSE_WAITING && ahead &&
            order->asked_us < other->asked_us + TURN_US)
            return false;
    }
    return !orders->shoot;
}

static void drop(struct timelapse_queue *orders, struct timelapse_request *order)
{
    if (order->state == TIMELAPSE_RENDERING)
        orders->shoot->task.progress.cancelled = true;
    if (order->video)
        fclose(order->video);
    *order = (struct timelapse_request){0};
}

int64_t timelapse_queue_expire(struct timelapse_queue *orders, int64_t now_us)
{
    int64_t due_us = CLOCK_NEVER;
    for (struct timelapse_request *order = orders->places; order < orders->places + TIMELAPSE_QUEUE_LENGTH;
         order++) {
        if (order->id && now_us >= order->asked_us + LAPSE_US)
            drop(orders, order);
        if (order->id)
            due_us = clock_earlier(due_us, order->asked_us + LAPSE_US);
    }
    return due_us;
}

void timelapse_queue_forget_sheet(struct timelapse_queue *orders, const char *room, uint32_t sheet)
{
    for (struct timelapse_request *order = orders->places; order < orders->places + TIMELAPSE_QUEUE_LENGTH;
         order++) {
        if (order->state != TIMELAPSE_DONE || order->sheet != sheet || strcmp(order->room, room) != 0)
            continue;
        fclose(order->video);
        order->video = NULL;
        order->state = TIMELAPSE_FAILED;
        error_set(&order->error, "its sheet has been removed");
    }
}

static bool is_callers(const struct timelapse_request *order, const struct room *room,
                       const struct http_request *request)
{
    return order->id && order->person == request->person && strcmp(order->room, room->record.id) == 0;
}

// Drops the caller's earlier order. Returns how many places are then free.
static int make_way(struct timelapse_queue *orders, const struct room *room,
                    const struct http_request *request)
{
    int free_places = 0;
    for (struct timelapse_request *order = orders->places; order < orders->places + TIMELAPSE_QUEUE_LENGTH;
         order++) {
        if (is_callers(order, room, request))
            drop(orders, order);
        free_places += !order->id;
    }
    return free_places;
}

static void place_order(struct room *room, struct http_request *request)
{
    struct timelapse_queue *orders = room->server->timelapses;
    bool for_host = request->role == ROLE_HOST;
    int64_t seconds = DEFAULT_SECONDS;
    if (!http_request_query_integer(request, "seconds", MIN_SECONDS, MAX_SECONDS, &seconds) ||
        !route_sheet(room, request))
        return;
    if (make_way(orders, room, request) <= (for_host ? 0 : PLACES_FOR_HOSTS)) {
        http_refuse(request, 503, "Too many timelapses are waiting. Try again in a few minutes.");
    } else {
        struct timelapse_request *order = find(orders, 0);
        *order = (struct timelapse_request){++orders->last_id,        .person = request->person,
                                            .sheet = request->number, .for_host = for_host,
                                            .seconds = (int)seconds,  .asked_us = clock_now_us()};
        memcpy(order->room, room->record.id, sizeof order->room);
        http_respond_json(request, json_pack("{sI}", "timelapse", (json_int_t)order->id));
    }
}

// NULL once the request has been refused.
static struct timelapse_request *callers_order(struct room *room, struct http_request *request)
{
    struct timelapse_request *order = find(room->server->timelapses, request->number);
    if (order && is_callers(order, room, request))
        return order;
    http_refuse(request, 404, "The server no longer has that timelapse. Make it again.");
    return NULL;
}

static void report(const struct timelapse_queue *orders, const struct timelapse_request *order,
                   struct http_request *request)
{
    bool waiting = order->state == TIMELAPSE_WAITING;
    int percent = waiting ? 0 : (int)(100 * orders->shoot->task.progress.share);
    json_t *news = json_pack("{sb sf}", "waiting", waiting, "progress", percent / 100.0);
    http_respond(request, http_json_response(202, news));
}

static void ask_after(struct room *room, struct http_request *request)
{
    struct timelapse_queue *orders = room->server->timelapses;
    struct timelapse_request *order = callers_order(room, request);
    if (!order)
        return;
    order->asked_us = clock_now_us();
    if (order->state == TIMELAPSE_WAITING && has_turn(orders, order))
        start_shoot(room, order);

    if (order->state == TIMELAPSE_DONE) {
        http_respond(request, (struct http_response){.media_type = "video/mp4", .file = order->video});
        order->video = NULL;
        drop(orders, order);
    } else if (order->state == TIMELAPSE_FAILED) {
        http_refuse(request, 500, "The server could not make the timelapse: %s.", order->error.text);
        drop(orders, order);
    } else {
        report(orders, order, request);
    }
}

static void cancel_order(struct room *room, struct http_request *request)
{
    struct timelapse_request *order = callers_order(room, request);
    if (!order)
        return;
    drop(room->server->timelapses, order);
    http_respond_json(request, json_object());
}

const struct route TIMELAPSE_ROUTES[] = {
    {METHOD_POST, "sheets/#/timelapses", ROLE_VIEWER, .handle = place_order},
    {METHOD_GET, "timelapses/#.mp4", ROLE_VIEWER, .handle = ask_after},
    {METHOD_DELETE, "timelapses/#.mp4", ROLE_VIEWER, .handle = cancel_order},
    {0},
};
