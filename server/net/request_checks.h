// The checks of every request and every WebSocket handshake, made while its headers exist: its Host and
// Origin, and the room that it is for.
#pragma once

#include "net/connection.h"

// Refuses a page of another site, which may be acting for somebody unawares.
enum refusal request_check_origin(struct lws *wsi);
// See `is_local` in struct http_request.
bool request_is_local(struct lws *wsi);

// Copies ROOM from a path "/r/ROOM...", and returns the rest. NULL if the path is not of that form.
const char *request_read_room(struct connection *connection, const char *path);
// Fills in the connection's room_id, unless there is no such room or its address has tried too many codes.
enum refusal request_find_room(struct connection *connection, struct lws *wsi);
