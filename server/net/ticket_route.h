// POST /ticket, which exchanges a ticket (api/ticket.h) for the owner's key (protocol/http.md).
#pragma once

#include "api/http_request.h"

// A row of PAGE_ROUTES, so `context` is the connection.
void ticket_route_handle(void *context, struct http_request *request);
