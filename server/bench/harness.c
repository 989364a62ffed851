#include "bench/harness.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"

static const int64_t BEAT_US = 2 * US_PER_MS, PATIENCE_US = 300 * US_PER_S;

bool stage_open(struct stage *stage, const struct backend_wish *wish, int most_bots, struct error *error)
{
    *stage = (struct stage){.bots = memory_new(most_bots, sizeof *stage->bots), .error = error};
    stage->failed = !child_start(&stage->server, wish, error) ||
                    !(stage->dialer = dialer_create(stage->server.port, BEAT_US, error));
    return !stage->failed;
}

void stage_stop(struct stage *stage)
{
    if (stage->dialer)
        dialer_destroy(stage->dialer);
    stage->dialer = NULL;
    child_stop(&stage->server);
}

void stage_close(struct stage *stage)
{
    stage_stop(stage);
    for (int i = 0; i < stage->bot_count; i++)
        bot_free(&stage->bots[i]);
    free(stage->bots);
}

struct bot *stage_add_bot(struct stage *stage, struct bot_part part)
{
    struct bot *bot = &stage->bots[stage->bot_count];
    bot_start(bot, stage->dialer, stage->bot_count++, part);
    return bot;
}

static bool beat(struct stage *stage, int64_t deadline_us)
{
    if (child_is_unwanted())
        stage->failed = !error_set(stage->error, "interrupted");
    if (stage->failed)
        return false;
    int64_t now_us = clock_now_us();
    if (now_us >= stage->acted_us + BEAT_US / 2) {
        stage->acted_us = now_us;
        for (int i = 0; i < stage->bot_count; i++)
            bot_act(&stage->bots[i], now_us < stage->painting_until_us, now_us);
    }
    stage->failed = now_us > deadline_us ? !error_set(stage->error, "the server does not answer")
                                         : !dialer_serve(stage->dialer, stage->error);
    return !stage->failed;
}

bool stage_play(struct stage *stage, int64_t duration_us)
{
    for (int64_t end_us = clock_now_us() + duration_us; clock_now_us() < end_us && beat(stage, CLOCK_NEVER);)
        ;
    return !stage->failed;
}

bool stage_await_sheet(struct stage *stage, int first, uint32_t left_sheet)
{
    int64_t deadline_us = clock_now_us() + PATIENCE_US;
    for (const struct bot *bot = stage->bots + first; bot < stage->bots + stage->bot_count; bot++)
        while ((bot->sheet == 0 || bot->sheet == left_sheet) && beat(stage, deadline_us))
            ;
    return !stage->failed;
}

bool stage_await_exact(struct stage *stage)
{
    int64_t deadline_us = clock_now_us() + PATIENCE_US;
    for (int i = 0; i < stage->bot_count; i++)
        while (!stage->bots[i].exact && beat(stage, deadline_us))
            ;
    return !stage->failed;
}

static void hear(void *context, const uint8_t *bytes, size_t size, bool binary)
{
    (void)binary;
    struct http_response *answer = context;
    buffer_append(&answer->body, bytes, size);
    buffer_append(&answer->body, "", 1);
    answer->body.size--;
    answer->heard_us = clock_now_us();
}

bool stage_ask(struct stage *stage, const char *path, const char *secret, json_t *body,
               struct http_response *answer)
{
    *answer = (struct http_response){.asked_us = clock_now_us()};
    dialer_request(stage->dialer, path, secret, body, hear, answer);
    while (answer->heard_us == 0 && beat(stage, answer->asked_us + PATIENCE_US))
        ;
    return !stage->failed;
}
