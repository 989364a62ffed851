#include "api/route.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "features/class/hosts.h"
#include "hub/room_slot.h"

static const struct route *const TABLES[] = {
    ZIP_EXPORT_ROUTES, DOWNLOAD_ROUTES, PHOTO_ROUTES, WAVE_ROUTES,     TIMELAPSE_ROUTES,
    HISTORY_ROUTES,    LISTING_ROUTES,  HOST_ROUTES,  REGISTER_ROUTES,
};

static bool matches(const char *pattern, struct http_request *request)
{
    size_t before = strcspn(pattern, "#");
    if (strncmp(pattern, request->path, before) != 0)
        return false;
    const char *rest = request->path + before;
    if (pattern[before] == '\0')
        return rest[0] == '\0';
    size_t digits = strspn(rest, "0123456789");
    unsigned long long number = strtoull(rest, NULL, 10);
    request->number = (uint32_t)number;
    return digits > 0 && number <= UINT32_MAX && strcmp(pattern + before + 1, rest + digits) == 0;
}

static const struct route *find(struct http_request *request, bool any_method)
{
    for (int i = 0; i < COUNT_OF(TABLES); i++)
        for (const struct route *route = TABLES[i]; route->path; route++)
            if ((any_method || route->method == request->method) && matches(route->path, request))
                return route;
    return NULL;
}

bool route_exists(struct http_request *request)
{
    if (find(request, false))
        return true;
    http_refuse_with(request, find(request, true) ? REFUSAL_METHOD : REFUSAL_NO_ROUTE);
    return false;
}

static void identify(const struct room *room, struct http_request *request)
{
    const struct person *person = room_find_person(room, request->secret);
    bool has_key = hosts_match_key(room, request->secret);
    request->role = has_key ? ROLE_HOST : person ? person->record.role : ROLE_REMOVED;
    request->person = person ? person->record.id : 0;
}

static bool gives_file(const struct route *route)
{
    return route->method == METHOD_GET && strchr(route->path, '.');
}

void route_dispatch(struct room *room, struct http_request *request)
{
    const struct route *route = find(request, false);
    identify(room, request);
    if (request->role == ROLE_REMOVED && route->role > ROLE_REMOVED) {
        http_refuse(request, 403, "This needs \"Authorization: Bearer\" with a token or the host key.");
    } else if (request->role < route->role) {
        http_refuse(request, 403, "Only a %s can do that.", ROLE_NAMES[route->role]);
    } else if (route->max_body_bytes > 0 && request->body_bytes == 0) {
        http_refuse(request, 400, "What was sent is empty.");
    } else if ((!gives_file(route) || http_request_may_download(request)) &&
               http_request_has_body(request, route->max_body_bytes)) {
        room_hold(room);
        request->room = room;
        route->handle(room, request);
    }
}

struct live_sheet *route_sheet(const struct room *room, struct http_request *request)
{
    struct live_sheet *live = room_find_sheet(room, request->number);
    if (live && !live->replay)
        return live;
    http_refuse(request, 404, "There is no such sheet.");
    return NULL;
}
