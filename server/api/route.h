// The HTTP routes of a room (protocol/http.md). Each feature has a table of them, which route.c lists. The
// room, the caller's role and the size of the body have been checked by the time a handler runs.
#pragma once

#include "api/http_request.h"

struct route {
    enum method method;
    const char *path; // what follows "/r/ROOM/". One '#' may stand for a number: "sheets/#.png"
    enum role role;   // the least that may call it; ROLE_REMOVED lets in anyone
    // On the simulation's thread, so it must not block. It owns the request.
    void (*handle)(struct room *room, struct http_request *request);
    size_t max_body_bytes; // a route that takes a body also needs one
};

// Each table ends with {0}.
extern const struct route ZIP_EXPORT_ROUTES[], DOWNLOAD_ROUTES[], LISTING_ROUTES[], HOST_ROUTES[],
    REGISTER_ROUTES[];
extern const struct route HISTORY_ROUTES[], TIMELAPSE_ROUTES[], WAVE_ROUTES[], PHOTO_ROUTES[];

// False, with the request refused, if no route takes it. No room need be open for this.
bool route_exists(struct http_request *request);
// Checks the request and passes it to its route, which must exist.
void route_dispatch(struct room *room, struct http_request *request);

// For handlers: the sheet that the route's '#' names, which is never a replay. NULL once the request is
// refused.
struct live_sheet *route_sheet(const struct room *room, struct http_request *request);
