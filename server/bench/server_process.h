// The server under test: this program again, in a process of its own, so that its memory and time are its
// own.
#pragma once

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/types.h>

#include "cli/backend_flags.h"

struct child {
    pid_t pid;
    FILE *output;
    pthread_t drainer;
    bool draining;
    int port;
    char code[16], host_key[64], owner_key[64], backend[128], data[PATH_MAX];
};

// Returns once it listens. Call child_stop either way.
bool child_start(struct child *child, const struct backend_wish *wish, struct error *error);
// The memory that it holds now.
double child_resident_bytes(const struct child *child);
// Whether a signal such as Ctrl-C has come since child_start. It takes effect at the end of child_stop.
bool child_is_unwanted(void);
// Ends it, and removes its data. A second call does nothing.
void child_stop(struct child *child);
