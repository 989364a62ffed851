// A room's name and its invitation (a link and a QR code), and their routes (protocol/http.md).
#pragma once

#include "api/route.h"
#include "room/server.h"

enum { ROOM_NAME_BODY_BYTES = 1024 };

// Reads a body of the form {"name":"…"}. False, with the request refused, if it is not one.
bool room_name_read(struct http_request *request, char name[NAME_SIZE]);

// `seen` is as for public_url_base. From any thread.
json_t *invitation_describe(const struct public_address *public_address, const char *seen, const char *code);

// Whether the caller may make the server listen on the network, unless it already does.
bool invitation_may_open_lan(const struct room *room, const struct http_request *request,
                             struct error *why_not);
