// The routes that need no open room: listing rooms, making them and deleting them (protocol/http.md). For the
// simulation's thread, which leaves the disk to the storage thread.
#pragma once

#include "room/http/call.h"

struct office;

struct office *office_create(struct services *services);
void office_destroy(struct office *office);

bool office_takes(const struct call *call);
void office_handle(struct office *office, struct call *call);
