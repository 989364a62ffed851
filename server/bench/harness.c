#include "bench/harness.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"

static const int64_t POLL_US = 2 * US_PER_MS, TIMEOUT_US = 300 * US_PER_S;

bool harness_open(struct harness *harness, const struct backend_options *options, int max_bots,
                  struct error *error)
{
    *harness = (struct harness){.bots = memory_new(max_bots, sizeof *harness->bots), .error = error};
    harness->failed = !server_process_start(&harness->server, options, error) ||
                      !(harness->client = loopback_client_create(harness->server.port, POLL_US, error));
    return !harness->failed;
}

void harness_stop(struct harness *harness)
{
    if (harness->client)
        loopback_client_destroy(harness->client);
    harness->client = NULL;
    server_process_stop(&harness->server);
}

void harness_suspend(struct harness *harness)
{
    if (harness->client)
        loopback_client_destroy(harness->client);
    harness->client = NULL;
    server_process_suspend(&harness->server);
    while (harness->bot_count > 0)
        bot_free(&harness->bots[--harness->bot_count]);
}

bool harness_resume(struct harness *harness, const struct backend_options *options)
{
    harness->failed =
        !server_process_resume(&harness->server, options, harness->error) ||
        !(harness->client = loopback_client_create(harness->server.port, POLL_US, harness->error));
    return !harness->failed;
}

void harness_close(struct harness *harness)
{
    harness_stop(harness);
    for (int i = 0; i < harness->bot_count; i++)
        bot_free(&harness->bots[i]);
    free(harness->bots);
}

struct bot *harness_add_bot(struct harness *harness, struct bot_options options)
{
    struct bot *bot = &harness->bots[harness->bot_count];
    bot_start(bot, harness->client, harness->bot_count++, options);
    return bot;
}

static bool poll_once(struct harness *harness, int64_t deadline_us)
{
    if (server_process_interrupted())
        harness->failed = !error_set(harness->error, "interrupted");
    if (harness->failed)
        return false;
    int64_t now_us = clock_now_us();
    if (now_us >= harness->acted_us + POLL_US / 2) {
        harness->acted_us = now_us;
        for (int i = 0; i < harness->bot_count; i++)
            bot_act(&harness->bots[i], now_us < harness->painting_until_us, now_us);
    }
    harness->failed = now_us > deadline_us ? !error_set(harness->error, "the server does not answer")
                                           : !loopback_client_poll(harness->client, harness->error);
    return !harness->failed;
}

bool harness_run_for(struct harness *harness, int64_t duration_us)
{
    for (int64_t end_us = clock_now_us() + duration_us;
         clock_now_us() < end_us && poll_once(harness, CLOCK_NEVER);)
        ;
    return !harness->failed;
}

bool harness_await_sheet(struct harness *harness, int first, uint32_t left_sheet)
{
    int64_t deadline_us = clock_now_us() + TIMEOUT_US;
    for (const struct bot *bot = harness->bots + first; bot < harness->bots + harness->bot_count; bot++)
        while ((bot->sheet == 0 || bot->sheet == left_sheet) && poll_once(harness, deadline_us))
            ;
    return !harness->failed;
}

bool harness_await_exact(struct harness *harness)
{
    int64_t deadline_us = clock_now_us() + TIMEOUT_US;
    for (int i = 0; i < harness->bot_count; i++)
        while (!harness->bots[i].exact && poll_once(harness, deadline_us))
            ;
    return !harness->failed;
}

static void receive(void *context, const uint8_t *bytes, size_t size, bool binary)
{
    (void)binary;
    struct fetch_result *response = context;
    buffer_append(&response->body, bytes, size);
    buffer_append(&response->body, "", 1);
    response->body.size--;
    response->received_us = clock_now_us();
}

bool harness_fetch(struct harness *harness, const char *path, const char *secret, json_t *body,
                   struct fetch_result *response)
{
    *response = (struct fetch_result){.sent_us = clock_now_us()};
    loopback_client_request(harness->client, path, secret, body, receive, response);
    while (response->received_us == 0 && poll_once(harness, response->sent_us + TIMEOUT_US))
        ;
    return !harness->failed;
}
