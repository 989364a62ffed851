// How a room is named and found: its entry in the owner's list, its invitation, and their routes
// (protocol/http.md).
#pragma once

#include "api/route.h"
#include "room/server.h"

enum { ROOM_NAME_BODY_BYTES = 1024 };

// A room's entry, on the simulation's thread. Measuring completes it, and reads the disk.
json_t *listing_describe(const struct server *server, const struct listing *listing);
void listing_measure(const struct data_dir *data_dir, json_t *entry);
// Reads a body of the form {"name":"…"}. False, with the request refused, if it is not one.
bool room_name_read(struct http_request *request, char name[NAME_SIZE]);

// `seen` is as for public_url_base. From any thread.
json_t *invitation_describe(const struct public_address *public_address, const char *seen, const char *code);
