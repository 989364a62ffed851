// Decides whether a page may join a room and as whom, and starts its session.
#pragma once

#include "api/client_message.h"
#include "room/room.h"

// Answers a hello, with a welcome or by closing the connection.
void join_room(struct room *room, const struct client_message *hello);
