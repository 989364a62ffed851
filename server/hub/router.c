#include "hub/router.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/sentence.h"
#include "features/class/hosts.h"
#include "hub/admin_routes.h"
#include "room/residency.h"

extern const struct route ZIP_EXPORT_ROUTES[], DOWNLOAD_ROUTES[], PHOTO_ROUTES[], WAVE_ROUTES[],
    TIMELAPSE_ROUTES[], HISTORY_ROUTES[], LISTING_ROUTES[], HOST_ROUTES[], REGISTER_ROUTES[], LAN_ROUTES[];

static const struct route *const TABLES[] = {
    ADMIN_ROUTES,   ZIP_EXPORT_ROUTES, DOWNLOAD_ROUTES, PHOTO_ROUTES,    WAVE_ROUTES, TIMELAPSE_ROUTES,
    HISTORY_ROUTES, LISTING_ROUTES,    HOST_ROUTES,     REGISTER_ROUTES, LAN_ROUTES,
};

static bool is_wrong_method(const struct http_request *request)
{
    if (!request->in_room) // any path there may be a page or a file, which takes only GET
        return request->method != METHOD_GET;
    for (int i = 0; i < COUNT_OF(TABLES); i++)
        if (route_has_path(TABLES[i], request))
            return true;
    return false;
}

bool router_match(struct http_request *request)
{
    for (int i = 0; i < COUNT_OF(TABLES); i++)
        if (route_match(TABLES[i], request))
            return true;
    http_refuse_with(request, is_wrong_method(request) ? REFUSAL_METHOD : REFUSAL_NO_ROUTE);
    return false;
}

static void identify_caller(const struct room *room, struct http_request *request)
{
    const struct person *person = room_find_person_by_token(room, request->secret);
    bool has_key = hosts_match_key(room, request->secret);
    request->role = has_key ? ROLE_HOST : person ? person->record.role : ROLE_REMOVED;
    request->person = person ? person->record.id : 0;
}

static bool is_download(const struct route *route)
{
    return route->method == METHOD_GET && strchr(route->path, '.');
}

struct waiting_request {
    struct background_task task;
    struct http_request *request;
};

static void end_wait(struct room *room, struct background_task *task)
{
    struct http_request *request = ((struct waiting_request *)task)->request;
    if (task->succeeded)
        request->route->handle(room, request);
    else
        http_refuse(request, 503, &task->error);
    free(task);
}

static void handle_when_loaded(struct room *room, struct http_request *request)
{
    struct live_sheet *live =
        request->route->needs_sheet ? room_find_stored_sheet(room, request->number) : NULL;
    if (!live || !live->unloaded) {
        request->route->handle(room, request);
        return;
    }
    struct waiting_request *waiting = memory_new(1, sizeof *waiting);
    waiting->request = request;
    residency_await(room, live, &waiting->task, end_wait);
}

void router_dispatch(struct room *room, struct http_request *request)
{
    const struct route *route = request->route;
    identify_caller(room, request);
    if (request->role == ROLE_REMOVED && route->role > ROLE_REMOVED) {
        http_refuse(request, 403, SENTENCE(NEEDS_AUTHORIZATION));
    } else if (request->role < route->role) {
        http_refuse(request, 403, SENTENCE(ROLE_NEEDED, ROLE_NAMES[route->role]));
    } else if (route->max_body_bytes > 0 && request->body_bytes == 0) {
        http_refuse(request, 400, SENTENCE(BODY_EMPTY));
    } else if ((!is_download(route) || http_request_may_download(request)) &&
               http_request_has_body(request, route->max_body_bytes)) {
        request->hold = hold_acquire(room->hold);
        handle_when_loaded(room, request);
    }
}
