#include "room/film/orders.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/film/timelapse.h"
#include "room/history/chore.h"
#include "room/http/download.h"
#include "room/http/route.h"

enum { MIN_SECONDS = TIMELAPSE_HELD_S + 1, DEFAULT_SECONDS = 30, MAX_SECONDS = 60 };
enum { PLACES_FOR_HOSTS = 4 };
enum { SHOOTING_NICENESS = 15 };               // ffmpeg inherits it, and has a thread or more for each core
static const int64_t LAPSE_US = 90 * US_PER_S; // a hidden page may ask only once a minute
static const int64_t TURN_US = 3 * US_PER_S;   // one that has not asked for this long holds nobody up

// The making of one order's film.
struct shoot {
    struct chore chore;
    uint32_t order;
    int seconds;
    struct picture last; // its pixels are a copy
    FILE *video;
};

static bool is_wanted(void *context, struct error *error)
{
    struct shoot *shoot = context;
    return !shoot->chore.progress.cancelled || error_set(error, "nobody was waiting for it");
}

static bool run_shoot(struct chore *chore, const struct branch_reader *branch_reader, struct error *error)
{
    struct shoot *shoot = (struct shoot *)chore;
    setpriority(PRIO_PROCESS, gettid(), SHOOTING_NICENESS);
    if (!shoot->last.height)
        return error_set(error, "the back end has failed");
    struct timelapse timelapse = {branch_reader,  &chore->sheet.spec, chore->tick,       shoot->last,
                                  shoot->seconds, &chore->progress,   {is_wanted, shoot}};
    // An MP4 is not written in order, so it cannot be sent as it is made. It is small, and the disk may be
    // full.
    shoot->video = fdopen(memfd_create("timelapse", MFD_CLOEXEC), "w+");
    if (!shoot->video)
        return error_set(error, "%s", strerror(errno));
    return timelapse_make(&timelapse, shoot->video, error);
}

static struct film_order *find(struct film_orders *orders, uint32_t id)
{
    for (struct film_order *order = orders->places; order < orders->places + FILM_MAX_ORDERS; order++)
        if (order->id == id)
            return order;
    return NULL;
}

static void finish_shoot(struct room *room, struct chore *chore)
{
    struct shoot *shoot = (struct shoot *)chore;
    struct film_order *order = find(&room->services->films, shoot->order);
    if (order) {
        order->state = chore->succeeded ? FILM_DONE : FILM_FAILED;
        order->error = chore->error;
        if (chore->progress.cancelled)
            error_set(&order->error, "its sheet has been removed");
    }
    if (order && chore->succeeded)
        order->video = shoot->video;
    else if (shoot->video)
        fclose(shoot->video);
    room->services->films.shoot = NULL;
    download_free_picture(room->services, &shoot->last);
    free(shoot);
}

static void start_shoot(struct room *room, struct film_order *order)
{
    struct easel *easel = room_find_easel(room, order->sheet);
    if (!easel) {
        order->state = FILM_FAILED;
        error_set(&order->error, "its sheet has been removed");
        return;
    }
    struct shoot *shoot = memory_new(1, sizeof *shoot);
    *shoot = (struct shoot){
        .chore = {run_shoot, finish_shoot, .lasting = true, .lenient = true},
        .order = order->id,
        .seconds = order->seconds,
        .last = download_copy_picture(room, easel),
    };
    order->state = FILM_SHOOTING;
    room->services->films.shoot = shoot;
    chore_send(room, easel, &shoot->chore);
}

// Hosts go first, and otherwise the oldest.
static bool has_turn(const struct film_orders *orders, const struct film_order *order)
{
    for (const struct film_order *other = orders->places; other < orders->places + FILM_MAX_ORDERS; other++) {
        bool ahead = other->for_host == order->for_host ? other->id < order->id : other->for_host;
        if (other->id && other->state == FILM_WAITING && ahead && order->asked_us < other->asked_us + TURN_US)
            return false;
    }
    return !orders->shoot;
}

static void drop(struct film_orders *orders, struct film_order *order)
{
    if (order->state == FILM_SHOOTING)
        orders->shoot->chore.progress.cancelled = true;
    if (order->video)
        fclose(order->video);
    *order = (struct film_order){0};
}

int64_t film_orders_lapse(struct film_orders *orders, int64_t now_us)
{
    int64_t due_us = CLOCK_NEVER;
    for (struct film_order *order = orders->places; order < orders->places + FILM_MAX_ORDERS; order++) {
        if (order->id && now_us >= order->asked_us + LAPSE_US)
            drop(orders, order);
        if (order->id)
            due_us = clock_earlier(due_us, order->asked_us + LAPSE_US);
    }
    return due_us;
}

void film_orders_forget(struct film_orders *orders, const char *room, uint32_t sheet)
{
    for (struct film_order *order = orders->places; order < orders->places + FILM_MAX_ORDERS; order++) {
        if (order->state != FILM_DONE || order->sheet != sheet || strcmp(order->room, room) != 0)
            continue;
        fclose(order->video);
        order->video = NULL;
        order->state = FILM_FAILED;
        error_set(&order->error, "its sheet has been removed");
    }
}

static bool is_callers(const struct film_order *order, const struct room *room, const struct call *call)
{
    return order->id && order->person == call->person && strcmp(order->room, room->record.id) == 0;
}

// Drops the caller's earlier order. Returns how many places are then free.
static int make_way(struct film_orders *orders, const struct room *room, const struct call *call)
{
    int free_places = 0;
    for (struct film_order *order = orders->places; order < orders->places + FILM_MAX_ORDERS; order++) {
        if (is_callers(order, room, call))
            drop(orders, order);
        free_places += !order->id;
    }
    return free_places;
}

static void place_order(struct room *room, struct call *call)
{
    struct film_orders *orders = &room->services->films;
    bool for_host = call->role == ROLE_HOST;
    int64_t seconds = DEFAULT_SECONDS;
    if (!call_query_integer(call, "seconds", MIN_SECONDS, MAX_SECONDS, &seconds) || !route_sheet(room, call))
        return;
    if (make_way(orders, room, call) <= (for_host ? 0 : PLACES_FOR_HOSTS)) {
        call_refuse(call, 503, "Too many timelapses are waiting. Try again in a few minutes.");
    } else {
        struct film_order *order = find(orders, 0);
        *order =
            (struct film_order){++orders->last_id,    .person = call->person,  .sheet = call->number,
                                .for_host = for_host, .seconds = (int)seconds, .asked_us = clock_now_us()};
        memcpy(order->room, room->record.id, sizeof order->room);
        call_answer_json(call, json_pack("{sI}", "timelapse", (json_int_t)order->id));
    }
}

// NULL once the call has been refused.
static struct film_order *callers_order(struct room *room, struct call *call)
{
    struct film_order *order = find(&room->services->films, call->number);
    if (order && is_callers(order, room, call))
        return order;
    call_refuse(call, 404, "The server no longer has that timelapse. Make it again.");
    return NULL;
}

static void report(const struct film_orders *orders, const struct film_order *order, struct call *call)
{
    bool waiting = order->state == FILM_WAITING;
    int percent = waiting ? 0 : (int)(100 * orders->shoot->chore.progress.share);
    json_t *news = json_pack("{sb sf}", "waiting", waiting, "progress", percent / 100.0);
    call_answer(call, answer_of_json(202, news));
}

static void ask_after(struct room *room, struct call *call)
{
    struct film_orders *orders = &room->services->films;
    struct film_order *order = callers_order(room, call);
    if (!order)
        return;
    order->asked_us = clock_now_us();
    if (order->state == FILM_WAITING && has_turn(orders, order))
        start_shoot(room, order);

    if (order->state == FILM_DONE) {
        call_answer(call, (struct answer){.media_type = "video/mp4", .file = order->video});
        order->video = NULL;
        drop(orders, order);
    } else if (order->state == FILM_FAILED) {
        call_refuse(call, 500, "The server could not make the timelapse: %s.", order->error.text);
        drop(orders, order);
    } else {
        report(orders, order, call);
    }
}

static void cancel_order(struct room *room, struct call *call)
{
    struct film_order *order = callers_order(room, call);
    if (!order)
        return;
    drop(&room->services->films, order);
    call_answer_json(call, json_object());
}

const struct route FILM_ROUTES[] = {
    {METHOD_POST, "sheets/#/timelapses", ROLE_VIEWER, place_order, 0},
    {METHOD_GET, "timelapses/#.mp4", ROLE_VIEWER, ask_after, 0},
    {METHOD_DELETE, "timelapses/#.mp4", ROLE_VIEWER, cancel_order, 0},
    {0},
};
