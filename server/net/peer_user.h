// Which user of this machine is at the other end of a connection.
#pragma once

#include <stdbool.h>

// True only if the kernel names a user other than ours and root. Under WSL and on a Chromebook the browser is
// outside Linux, so its connection has no user or comes from the system's own relay.
bool peer_is_other_user(int descriptor);
