// A connected page: how it joins and leaves, and what it may ask for.
#pragma once

#include "room/request.h"
#include "room/room.h"

// Answers a hello, with a welcome or by closing the connection.
void member_join(struct room *room, const struct request *hello);
// May expel the member.
void member_handle(struct member *member, const struct request *request);
// Ends its stroke, and frees it.
void member_leave(struct member *member);
// The same, and closes its connection.
void member_expel(struct member *member, enum close_code code, const char *reason);
