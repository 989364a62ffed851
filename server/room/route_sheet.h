// For the handlers of routes whose '#' is a sheet's id.
#pragma once

#include "api/route.h"
#include "room/room.h"

// The sheet that the request names, which is never a replay. NULL, with the request refused, if there is
// none.
struct live_sheet *route_sheet(const struct room *room, struct http_request *request);
