// Keeps this computer from suspending itself, by running systemd-inhibit. Closing a laptop's lid still
// suspends it.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

// Starts zeroed, and belongs to one thread.
struct inhibitor {
    pid_t holder;     // the process that holds the lock, or 0
    int input;        // its standard input. It ends when this closes, so the lock never outlives the server
    int error_output; // its standard error
    bool refused;     // it has failed once, which is logged, and is not tried again
};

// Takes the lock or releases it, and never waits for the system's answer. Call it often, since that is how a
// refusal is noticed, and last of all with false.
void inhibitor_set(struct inhibitor *inhibitor, bool wanted);
