// Finds the route of a request that the network's thread has not answered, and checks the caller before a
// room's handler runs. For the simulation's thread.
#pragma once

#include "api/route.h"

// Sets the request's route. False, with the request refused, if it has none. No room need be open for this.
bool router_match(struct http_request *request);
// Checks a matched request, and passes it to its route's `handle`.
void router_dispatch(struct room *room, struct http_request *request);
