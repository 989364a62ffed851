// The server under test: this program again, in a process of its own, so that its memory and time are its
// own.
#pragma once

#include <limits.h>
#include <stdio.h>
#include <sys/types.h>

#include "base/error.h"

struct child {
    pid_t pid;
    FILE *output;
    int port;
    char code[16], backend[128], data[PATH_MAX];
};

// `flags` end with NULL. Returns once it listens. Call child_stop either way.
bool child_start(struct child *child, const char *const *flags, struct error *error);
// Ends it, and removes its data.
void child_stop(struct child *child);
