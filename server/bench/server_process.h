// The server under test: this program again, in a process of its own, so that its memory and time are its
// own.
#pragma once

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/types.h>

#include "sheet/backend_choice.h"

struct server_process {
    pid_t pid;
    FILE *output;
    pthread_t drainer;
    bool draining;
    int port;
    char code[16], host_key[64], owner_key[64], backend[128], data[PATH_MAX];
};

// Returns once it listens. Call server_process_stop either way.
bool server_process_start(struct server_process *process, const struct backend_options *options,
                          struct error *error);
// Ends it as its owner would, and keeps its data.
void server_process_suspend(struct server_process *process);
// Starts it again on that data, with another port.
bool server_process_resume(struct server_process *process, const struct backend_options *options,
                           struct error *error);
// The memory that it holds now, with each shared page counted once.
double server_process_resident_bytes(const struct server_process *process);
// Whether a signal such as Ctrl-C has come since server_process_start. It takes effect at the end of
// server_process_stop.
bool server_process_interrupted(void);
// Ends it, and removes its data. A second call does nothing.
void server_process_stop(struct server_process *process);
