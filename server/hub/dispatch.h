// Passes what the network has brought to the part of an open room that handles it, or refuses it.
#pragma once

#include "api/incoming.h"
#include "room/room.h"

// Both take `incoming`. A session's message then waits in its inbox.
void dispatch_incoming(struct incoming *incoming, struct room *room);
void dispatch_refuse(struct incoming *incoming, const struct server *server, enum refusal refusal);
