// A sheet's picture or log, over HTTP. The simulation only takes a copy; workers do the rest and answer.
#pragma once

#include "room/request.h"
#include "room/room.h"

// `room` is NULL if the request names none that exists.
void download_start(struct services *services, struct room *room, const struct request *request);
