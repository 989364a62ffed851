#include "room/http/route.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "room/class/hosts.h"
#include "room/hub/berth.h"

static const struct route *const TABLES[] = {
    BUNDLE_ROUTES,  DOWNLOAD_ROUTES, PHOTO_ROUTES, WAVE_ROUTES,     FILM_ROUTES,
    HISTORY_ROUTES, LISTING_ROUTES,  HOST_ROUTES,  REGISTER_ROUTES,
};

static bool matches(const char *pattern, struct call *call)
{
    size_t before = strcspn(pattern, "#");
    if (strncmp(pattern, call->path, before) != 0)
        return false;
    const char *rest = call->path + before;
    if (pattern[before] == '\0')
        return rest[0] == '\0';
    size_t digits = strspn(rest, "0123456789");
    unsigned long long number = strtoull(rest, NULL, 10);
    call->number = (uint32_t)number;
    return digits > 0 && number <= UINT32_MAX && strcmp(pattern + before + 1, rest + digits) == 0;
}

static const struct route *find(struct call *call, bool any_method)
{
    for (int i = 0; i < COUNT_OF(TABLES); i++)
        for (const struct route *route = TABLES[i]; route->path; route++)
            if ((any_method || route->method == call->method) && matches(route->path, call))
                return route;
    return NULL;
}

bool route_exists(struct call *call)
{
    if (find(call, false))
        return true;
    errand_rebuff_call(call, find(call, true) ? REBUFF_METHOD : REBUFF_NO_ROUTE);
    return false;
}

static void identify(const struct room *room, struct call *call)
{
    const struct person *person = room_find_person(room, call->secret);
    bool has_key = hosts_match_key(room, call->secret);
    call->role = has_key ? ROLE_HOST : person ? person->record.role : ROLE_REMOVED;
    call->person = person ? person->record.id : 0;
}

static bool gives_file(const struct route *route)
{
    return route->method == METHOD_GET && strchr(route->path, '.');
}

void route_call(struct room *room, struct call *call)
{
    const struct route *route = find(call, false);
    identify(room, call);
    if (call->role == ROLE_REMOVED && route->role > ROLE_REMOVED) {
        call_refuse(call, 403, "This needs \"Authorization: Bearer\" with a token or the host key.");
    } else if (call->role < route->role) {
        call_refuse(call, 403, "Only a %s can do that.", ROLE_NAMES[route->role]);
    } else if (route->max_body_bytes > 0 && call->body_bytes == 0) {
        call_refuse(call, 400, "What was sent is empty.");
    } else if ((!gives_file(route) || call_may_download(call)) &&
               call_has_body(call, route->max_body_bytes)) {
        room_hold(room);
        call->room = room;
        route->handle(room, call);
    }
}

struct easel *route_sheet(const struct room *room, struct call *call)
{
    struct easel *easel = room_find_easel(room, call->number);
    if (easel && !easel->replay)
        return easel;
    call_refuse(call, 404, "There is no such sheet.");
    return NULL;
}
