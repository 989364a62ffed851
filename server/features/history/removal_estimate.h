// Tells a host how long a removal of marks would take, and for how long it would pause painting
// (protocol/history.md).
#pragma once

#include "api/client_message.h"
#include "room/room.h"

void removal_estimate_answer(struct session *host, const struct client_message *message);
