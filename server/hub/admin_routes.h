// The routes that need no open room: listing rooms, making them and deleting them (protocol/http.md). For the
// simulation's thread, which leaves the disk to the storage thread.
#pragma once

#include "api/route.h"
#include "room/server.h"

struct admin_routes;

struct admin_routes *admin_create(struct server *server);
void admin_destroy(struct admin_routes *admin);

// Their context is the `struct admin_routes`.
extern const struct route ADMIN_ROUTES[];
