// A sheet's picture and its fields as files. They are copied on the simulation's thread, and encoded off it.
#pragma once

#include "api/http_request.h"
#include "room/room.h"

// False, with the request refused, if too many copies are waiting already, or memory is short.
bool export_may_copy(struct room *room, struct http_request *request);
// Reads the query's `background`. False, with the request refused, if there is none of that name.
bool export_read_background(struct http_request *request, enum background *background);
// The whole picture between two steps, of a sheet that is in memory. Its height is 0 if the back end has
// failed.
struct picture export_copy_picture(struct room *room, struct live_sheet *live, enum background background);
// From any thread.
void export_free_picture(struct server *server, struct picture *picture);
