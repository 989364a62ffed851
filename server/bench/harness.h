// A real server, and the bots that play against it. Every wait keeps the bots going. After a failure, which
// `error` explains, waits return false at once.
#pragma once

#include "bench/bot.h"
#include "bench/server_process.h"

struct harness {
    struct server_process server;
    struct loopback_client *client;
    struct bot *bots;
    int bot_count;
    int64_t painting_until_us;
    int64_t acted_us;
    struct error *error;
    bool failed;
};

// The body of a response, followed by a zero that its size leaves out.
struct fetch_result {
    struct buffer body;
    int64_t sent_us, received_us;
};

// Call harness_close either way.
bool harness_open(struct harness *harness, const struct backend_options *options, int max_bots,
                  struct error *error);
// Ends the server and all connections, and keeps the bots. It may be called again.
void harness_stop(struct harness *harness);
void harness_close(struct harness *harness);
// Ends the server and the bots, and keeps the server's data, on which harness_resume starts it again.
void harness_suspend(struct harness *harness);
bool harness_resume(struct harness *harness, const struct backend_options *options);

struct bot *harness_add_bot(struct harness *harness, struct bot_options options);
bool harness_run_for(struct harness *harness, int64_t duration_us);
// Until the bots from `first` on have joined, and show another sheet than `left_sheet`.
bool harness_await_sheet(struct harness *harness, int first, uint32_t left_sheet);
bool harness_await_exact(struct harness *harness);
// As loopback_client_request. The caller frees the body either way.
bool harness_fetch(struct harness *harness, const char *path, const char *secret, json_t *body,
                   struct fetch_result *response);
