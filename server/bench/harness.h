// A real server, and the bots that play against it. Every wait keeps the bots going. After a failure, which
// `error` explains, waits return false at once.
#pragma once

#include "bench/bot.h"
#include "bench/server_process.h"

struct stage {
    struct child server;
    struct dialer *dialer;
    struct bot *bots;
    int bot_count;
    int64_t painting_until_us;
    int64_t acted_us;
    struct error *error;
    bool failed;
};

// The body of an answer, followed by a zero that its size leaves out.
struct http_response {
    struct buffer body;
    int64_t asked_us, heard_us;
};

// Call stage_close either way.
bool stage_open(struct stage *stage, const struct backend_wish *wish, int most_bots, struct error *error);
// Ends the server and all connections, and keeps the bots. It may be called again.
void stage_stop(struct stage *stage);
void stage_close(struct stage *stage);

struct bot *stage_add_bot(struct stage *stage, struct bot_part part);
bool stage_play(struct stage *stage, int64_t duration_us);
// Until the bots from `first` on have joined, and show another sheet than `left_sheet`.
bool stage_await_sheet(struct stage *stage, int first, uint32_t left_sheet);
bool stage_await_exact(struct stage *stage);
// As dialer_request. The caller frees the body either way.
bool stage_ask(struct stage *stage, const char *path, const char *secret, json_t *body,
               struct http_response *answer);
