#include "cli/bench/bot.h"

#include <math.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/request.h"
#include "stream/update.h"

// Not quite a tick, so that samples meet the server's clock at every phase.
static const int64_t SAMPLE_US = 16 * US_PER_MS;
enum { SHEET = 1, MARGIN = 30 };

static const char *const PAINTS[] = {"#f7dd54", "#f3b53d", "#d0a358", "#aa5d36", "#e46342", "#cc567c",
                                     "#78559b", "#446bb8", "#5795be", "#3e897a", "#77903d", "#465164"};

static double between(struct bot *bot, double low, double high)
{
    bot->random = bot->random * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(bot->random >> 40) / (1 << 24);
}

static void note_shown(struct bot *bot, uint32_t shown)
{
    int64_t now_us = clock_now_us();
    while (bot->shown < shown) {
        int64_t latency_us = now_us - bot->sent_us[++bot->shown % BOT_MAX_UNSHOWN];
        buffer_append(&bot->latencies_us, &latency_us, sizeof latency_us);
    }
}

static void hear(void *context, const uint8_t *bytes, size_t size, bool binary)
{
    struct bot *bot = context;
    struct update_header update;
    bot->received_bytes += size;
    if (!binary || !update_read_header(bytes, size, &update))
        return;
    bot->joined = true;
    bot->exact = update.exact;
    note_shown(bot, update.shown);
    call_send(bot->call, json_pack("{ss sI}", "type", "ack", "update", (json_int_t)update.number));
}

void bot_start(struct bot *bot, struct dialer *dialer, const char *code, int index, struct bot_view view,
               bool paints)
{
    char path[64];
    snprintf(path, sizeof path, "/r/%s/ws", code);
    *bot = (struct bot){.view = view, .paints = paints, .random = 0x9e3779b97f4a7c15u * (index + 1)};
    bot->call = dialer_open_socket(dialer, path, hear, bot);
    call_send(bot->call, json_pack("{ss si ss s[ss]}", "type", "hello", "version", WIRE_VERSION, "hand",
                                   "benchmark", "codecs", "jpeg", "png"));
    call_send(bot->call, json_pack("{ss si si si si si}", "type", "view", "x", view.x, "y", view.y, "width",
                                   view.width, "height", view.height, "scale", 1));
}

static json_t *begin_stroke(struct bot *bot, int64_t now_us)
{
    bot->stroke_us = now_us;
    bot->turn_us = now_us + (int64_t)(between(bot, 0.6, 1.8) * US_PER_S);
    bot->x = bot->view.x + between(bot, MARGIN, bot->view.width - MARGIN);
    bot->y = bot->view.y + between(bot, MARGIN, bot->view.height - MARGIN);
    bot->heading = between(bot, 0, 2 * M_PI);
    bot->speed = between(bot, 100, 350);
    bool brush = between(bot, 0, 1) < 0.4;
    const char *color = PAINTS[(int)between(bot, 0, COUNT_OF(PAINTS))];
    return json_pack("{ss ss sf sf sf sf ss sf si}", "op", "down", "tool", brush ? "brush" : "pen", "x",
                     bot->x, "y", bot->y, "pressure", 0.5, "size", between(bot, 0.25, 0.55), "color",
                     brush ? color : "#000000", "load", 0.2, "ms", 0);
}

static json_t *go_on(struct bot *bot, int64_t now_us)
{
    double step = bot->speed * (double)SAMPLE_US / US_PER_S;
    double x = bot->x - bot->view.x, y = bot->y - bot->view.y;
    if (x < MARGIN || y < MARGIN || x > bot->view.width - MARGIN || y > bot->view.height - MARGIN)
        bot->heading = atan2(bot->view.height / 2.0 - y, bot->view.width / 2.0 - x);
    bot->heading += between(bot, -0.1, 0.15);
    bot->x += step * cos(bot->heading);
    bot->y += step * sin(bot->heading);
    return json_pack("{ss sf sf sf sI}", "op", "move", "x", bot->x, "y", bot->y, "pressure", 0.5, "ms",
                     (json_int_t)((now_us - bot->stroke_us) / US_PER_MS));
}

// NULL while it rests.
static json_t *next_event(struct bot *bot, int64_t now_us)
{
    if (now_us < bot->turn_us)
        return bot->down ? go_on(bot, now_us) : NULL;
    bot->down = !bot->down;
    if (bot->down)
        return begin_stroke(bot, now_us);
    bot->turn_us = now_us + (int64_t)(between(bot, 0.4, 1.2) * US_PER_S);
    return json_pack("{ss}", "op", "up");
}

void bot_act(struct bot *bot, int64_t now_us)
{
    if (!bot->joined)
        return;
    if (now_us >= bot->ping_us) {
        call_send(bot->call, json_pack("{ss}", "type", "ping"));
        bot->ping_us = now_us + US_PER_S;
    }
    if (!bot->paints || now_us < bot->sample_us || bot->number - bot->shown == BOT_MAX_UNSHOWN)
        return;
    bot->sample_us = (bot->sample_us > now_us - US_PER_S ? bot->sample_us : now_us) + SAMPLE_US;
    json_t *event = next_event(bot, now_us);
    if (event) {
        bot->sent_us[++bot->number % BOT_MAX_UNSHOWN] = now_us;
        call_send(bot->call, json_pack("{ss si sI s[o]}", "type", "events", "sheet", SHEET, "first",
                                       (json_int_t)bot->number, "events", event));
    }
}

void bot_reset_figures(struct bot *bot)
{
    bot->latencies_us.size = 0;
    bot->received_bytes = 0;
}

void bot_close_figures(struct bot *bot)
{
    note_shown(bot, bot->number);
}

void bot_free(struct bot *bot)
{
    buffer_free(&bot->latencies_us);
}
