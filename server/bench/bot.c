#include "bench/bot.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/client_message.h"
#include "base/clock.h"
#include "base/memory.h"
#include "codec/jpeg.h"
#include "codec/mp4_boxes.h"
#include "stream/update.h"

// Slightly less than a tick, so that samples meet the server's clock at every phase.
static const int64_t SAMPLE_US = 16 * US_PER_MS;
enum { SCREEN_WIDTH = 1920, SCREEN_HEIGHT = 1080 };

static void add_latencies(const struct bot *bot, uint32_t shown, struct buffer *latencies_us)
{
    int64_t now_us = clock_now_us();
    for (uint32_t number = bot->shown + 1; number <= shown; number++)
        buffer_append(latencies_us, &(int64_t){now_us - bot->sent_us[number % BOT_MAX_UNSHOWN]},
                      sizeof now_us);
}

static void count_update(struct bot *bot, struct update_header header, struct update_patch patch)
{
    struct bot_stats *stats = &bot->stats;
    stats->last.at_us = clock_now_us();
    stats->last.tick = header.tick;
    if (stats->updates++ == 0)
        stats->first = stats->last;
    int height;
    struct h264_format format = {.width = bot->video_width};
    if (patch.codec == UPDATE_CODEC_H264 &&
        mp4_read_fragment(patch.image, &format, &(struct h264_sample){0})) {
        stats->frame_width = bot->video_width = format.width;
        stats->video_frames++;
        stats->frames++;
    } else if (patch.cell_width == bot->picture_width &&
               jpeg_measure(&patch.image, &stats->frame_width, &height)) {
        stats->frames++;
    }
}

static void receive_update(struct bot *bot, struct update_header header, const uint8_t *bytes, size_t size)
{
    loopback_connection_send(bot->connection,
                             json_pack("{ss sI}", "type", "ack", "update", (json_int_t)header.number));
    bot->stats.thumbnails += header.thumbnail;
    if (header.thumbnail || header.sheet != bot->sheet)
        return;
    bot->exact = header.exact;
    add_latencies(bot, header.shown, &bot->stats.latencies_us);
    bot->shown = header.shown;
    struct update_patch patch;
    if (update_read_patch(bytes, size, &(size_t){UPDATE_HEADER_BYTES}, &patch))
        count_update(bot, header, patch);
    if (bot->options.records) {
        buffer_append(&bot->recording, &(struct recorded_update){clock_now_us(), size},
                      sizeof(struct recorded_update));
        buffer_append(&bot->recording, bytes, size);
    }
}

static int integer_of(const json_t *message, const char *key)
{
    return (int)json_integer_value(json_object_get(message, key));
}

static void open_sheet(struct bot *bot, const json_t *sheet)
{
    bot->sheet = integer_of(sheet, "id");
    bot->picture_width = integer_of(sheet, "picture_width");
    bot->picture_height = integer_of(sheet, "picture_height");
    bot->exact = false;
    struct area view = bot->options.view;
    double scale = 1;
    if (view.width == 0) {
        view = (struct area){0, 0, integer_of(sheet, "width"), integer_of(sheet, "height")};
        scale = fmin((double)SCREEN_WIDTH / view.width, (double)SCREEN_HEIGHT / view.height);
    }
    bot->strokes.area = view;
    loopback_connection_send(
        bot->connection,
        json_pack("{ss si si si si sf so* sb sb}", "type", "view", "x", view.x, "y", view.y, "width",
                  view.width, "height", view.height, "scale", scale, "kbit",
                  bot->options.kbit_per_s ? json_integer(bot->options.kbit_per_s) : NULL, "video",
                  bot->options.pictures == PICTURES_VIDEO, "best", bot->options.pictures == PICTURES_BEST));
}

// Hundreds of bots that parsed every list of cursors would take the server's cores.
static bool is_of_type(const uint8_t *bytes, size_t size, const char *quoted_type)
{
    enum { TYPE_WITHIN = 24 };
    return memmem(bytes, size < TYPE_WITHIN ? size : TYPE_WITHIN, quoted_type, strlen(quoted_type)) != NULL;
}

static void receive_text(struct bot *bot, const uint8_t *bytes, size_t size)
{
    bot->stats.refusals += is_of_type(bytes, size, "\"refused\"");
    if (bot->freeze_us && is_of_type(bytes, size, "\"rules\"")) {
        buffer_append(&bot->stats.freezes_us, &(int64_t){clock_now_us() - bot->freeze_us}, sizeof(int64_t));
        bot->freeze_us = 0;
    }
    if (!is_of_type(bytes, size, "\"sheet\","))
        return;
    json_t *message = json_loadb((const char *)bytes, size, 0, NULL);
    open_sheet(bot, message);
    json_decref(message);
}

static void receive(void *context, const uint8_t *bytes, size_t size, bool binary)
{
    struct bot *bot = context;
    struct update_header header;
    bot->stats.received_bytes += size;
    if (!binary)
        receive_text(bot, bytes, size);
    else if (update_read_header(bytes, size, &header))
        receive_update(bot, header, bytes, size);
}

void bot_start(struct bot *bot, struct loopback_client *client, int index, struct bot_options options)
{
    char path[64];
    snprintf(path, sizeof path, "/r/%s/ws", options.room);
    *bot = (struct bot){options, .strokes = {options.style, .random = 0x9e3779b97f4a7c15u * (index + 1)}};
    if (options.samples > 0)
        bot->sent_us = memory_new(BOT_MAX_UNSHOWN, sizeof *bot->sent_us);
    bot->connection = loopback_client_open_websocket(client, path, receive, bot);
    loopback_connection_send(bot->connection, json_pack("{ss si ss s[ss] ss*}", "type", "hello", "version",
                                                        WIRE_VERSION, "hand", "benchmark", "codecs", "jpeg",
                                                        "png", "key", options.host_key));
}

static void paint(struct bot *bot, int64_t now_us)
{
    int64_t step_us = SAMPLE_US / bot->options.samples;
    json_t *events = json_array();
    json_int_t first = bot->number + 1;
    for (int left = bot->options.samples - 1; left >= 0; left--) {
        json_t *event = stroke_generator_next(&bot->strokes, bot->sample_us - left * step_us, step_us);
        if (event) {
            bot->sent_us[++bot->number % BOT_MAX_UNSHOWN] = now_us;
            json_array_append_new(events, event);
        }
    }
    if (bot->strokes.down && bot->strokes.black)
        buffer_append(&bot->stats.marks, &(struct bot_mark){now_us, (int)bot->strokes.x, (int)bot->strokes.y},
                      sizeof(struct bot_mark));
    if (json_array_size(events) > 0)
        loopback_connection_send(bot->connection,
                                 json_pack("{ss sI sI sO}", "type", "events", "sheet", (json_int_t)bot->sheet,
                                           "first", first, "events", events));
    json_decref(events);
}

void bot_act(struct bot *bot, bool paints, int64_t now_us)
{
    if (!bot->sheet)
        return;
    if (now_us >= bot->ping_us) {
        loopback_connection_send(bot->connection, json_pack("{ss}", "type", "ping"));
        bot->ping_us = now_us + US_PER_S;
        if (bot->options.times_freezes && paints && !bot->freeze_us) {
            loopback_connection_send(bot->connection, json_pack("{ss sb}", "type", "rules", "frozen", false));
            bot->freeze_us = now_us;
        }
    }
    if (!paints || bot->options.samples == 0 || now_us < bot->sample_us ||
        bot->number - bot->shown + bot->options.samples > BOT_MAX_UNSHOWN)
        return;
    if (bot->sample_us < now_us - US_PER_S)
        bot->sample_us = now_us + (int64_t)(bot->strokes.random % SAMPLE_US); // people are not in step
    else
        paint(bot, now_us);
    bot->sample_us += SAMPLE_US;
}

void bot_reset_stats(struct bot *bot)
{
    buffer_free(&bot->stats.latencies_us);
    buffer_free(&bot->stats.freezes_us);
    buffer_free(&bot->stats.marks);
    bot->stats = (struct bot_stats){0};
}

void bot_add_latencies(const struct bot *bot, struct buffer *latencies_us)
{
    buffer_append(latencies_us, bot->stats.latencies_us.bytes, bot->stats.latencies_us.size);
    add_latencies(bot, bot->number, latencies_us);
}

static double seconds_seen(const struct bot *bot)
{
    return (double)(bot->stats.last.at_us - bot->stats.first.at_us) / US_PER_S;
}

double bot_ticks_per_s(const struct bot *bot)
{
    return (bot->stats.last.tick - bot->stats.first.tick) / seconds_seen(bot);
}

double bot_frames_per_s(const struct bot *bot)
{
    return (bot->stats.frames - 1) / seconds_seen(bot);
}

void bot_free(struct bot *bot)
{
    bot_reset_stats(bot);
    buffer_free(&bot->recording);
    free(bot->sent_us);
}
