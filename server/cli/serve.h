// The steps of `inkpond serve`, which a start from the desktop takes in another order.
#pragma once

#include "cli/backend_flags.h"
#include "cli/running_file.h"
#include "net/listener.h"

struct serve {
    struct listener_options listening;
    int address_option;     // which of --lan and --listen has been given
    bool address_is_chosen; // by --lan, --listen, --proxy or --public-url
    bool port_is_chosen;
    struct server_options options;
    const char *data;
    struct backend_options backend;

    struct data_dir data_dir;
    struct listener *listener;
    struct compute *compute;
};

// From the variables and the flags. Exits after a mistake.
struct serve serve_read_options(int argc, char **argv);
// Sets the signals, the umask and the allocator. Call it before any thread starts.
void serve_prepare_process(void);
// Opens `listener`. Connections then wait for serve_run.
bool serve_listen(struct serve *serve, struct error *error);
// Once it listens: how a browser on this machine can be signed in. False if it cannot.
bool serve_describe(const struct serve *serve, struct running_file *running);
// Needs `listener` and `data_dir` open, and returns when the server has stopped.
bool serve_run(struct serve *serve, struct error *error);
