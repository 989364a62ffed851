// Deletes the rooms that nobody has used for longer than the policy keeps them. For the simulation's thread.
#pragma once

#include "room/server.h"

// Returns when to call it again.
int64_t retention_sweep(struct server *server);
