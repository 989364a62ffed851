// Questions about a sheet's past: its versions, and who painted where (protocol/history.md).
#pragma once

#include "room/request.h"
#include "room/room.h"

void timeline_ask(struct member *member, const struct request *request);
void timeline_tell_viewers(struct room *room, struct easel *easel);
void timeline_ask_who_painted(struct member *host, const struct request *request);
