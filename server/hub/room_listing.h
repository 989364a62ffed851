// A room's entry in the owner's list of rooms (protocol/http.md).
#pragma once

#include "room/server.h"

// A new reference. For the simulation's thread.
json_t *listing_describe(const struct server *server, const struct listing *listing);
// Completes the entry with the room's size and last use. It reads the disk.
void listing_measure(const struct data_dir *data_dir, json_t *entry);
