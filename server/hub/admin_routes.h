// The routes that need no open room: listing rooms, making them and deleting them (protocol/http.md). For the
// simulation's thread, which leaves the disk to the storage thread.
#pragma once

#include "api/http_request.h"

struct admin_routes;

struct admin_routes *admin_create(struct server *server);
void admin_destroy(struct admin_routes *admin);

bool admin_takes(const struct http_request *request);
void admin_handle(struct admin_routes *admin, struct http_request *request);
