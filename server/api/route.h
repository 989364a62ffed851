// What an HTTP route is, and how a request is matched to one (protocol/http.md). Routes come in tables that
// end with {0}. The network's thread has one (net/page_routes.c). The owner's table and those of a room's
// features are listed in hub/router.c.
#pragma once

#include "api/http_request.h"

struct room;

struct route {
    enum method method;
    // From the root if it begins with '/', and otherwise what follows "/r/ROOM/". One '#' may stand for a
    // number, as in "sheets/#.png", or a final '*' for any text.
    const char *path;

    // For a route that needs its room open. The caller's role and the body's size are checked first.
    enum role role; // the least that may call it; ROLE_REMOVED lets in anyone
    // On the simulation's thread, so it must not block. It owns the request.
    void (*handle)(struct room *room, struct http_request *request);
    size_t max_body_bytes; // a route that takes a body also needs one
    bool needs_sheet;      // it waits until the sheet that its number names is in memory

    // For any other route, which makes its own checks. The table's declaration says what `context` is.
    void (*handle_without_room)(void *context, struct http_request *request);
};

// Whether the table has a route for the request. If so, sets the request's `route` and `number`.
bool route_match(const struct route *table, struct http_request *request);
// Whether the table has a route with the request's path, whatever its method.
bool route_has_path(const struct route *table, const struct http_request *request);
