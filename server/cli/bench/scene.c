#include "cli/bench/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "cli/bench/bot.h"
#include "cli/bench/child.h"

enum { SHEET_WIDTH = 1920, SHEET_HEIGHT = 1080 };
static const int64_t BEAT_US = 2 * US_PER_MS;
static const int64_t WARM_UP_US = 4 * US_PER_S, PATIENCE_US = 12 * US_PER_S;

// The server's /metrics at one moment.
struct reading {
    struct buffer text;
    int64_t at_us;
};

struct run {
    const struct scene *scene;
    struct dialer *dialer;
    struct bot *bots;
    int bot_count;
    struct reading before, after;
};

static bool beat(struct run *run, struct error *error)
{
    int64_t now_us = clock_now_us();
    for (int i = 0; i < run->bot_count; i++)
        bot_act(&run->bots[i], now_us);
    return dialer_serve(run->dialer, error);
}

static bool play(struct run *run, int64_t duration_us, struct error *error)
{
    for (int64_t end_us = clock_now_us() + duration_us; clock_now_us() < end_us;)
        if (!beat(run, error))
            return false;
    return true;
}

// Painters need paint on the sheet first; watchers of a dry one need their whole picture.
static bool warm_up(struct run *run, struct error *error)
{
    if (run->scene->painters > 0)
        return play(run, WARM_UP_US, error);
    int64_t end_us = clock_now_us() + PATIENCE_US;
    for (int i = 0; i < run->bot_count; i++)
        while (!run->bots[i].exact && clock_now_us() < end_us)
            if (!beat(run, error))
                return false;
    return true;
}

static void hear_metrics(void *context, const uint8_t *bytes, size_t size, bool binary)
{
    (void)binary;
    struct reading *reading = context;
    buffer_append(&reading->text, bytes, size);
    buffer_append(&reading->text, "", 1);
    reading->at_us = clock_now_us();
}

static bool take_reading(struct run *run, struct reading *reading, struct error *error)
{
    dialer_get(run->dialer, "/metrics", hear_metrics, reading);
    for (int64_t end_us = clock_now_us() + PATIENCE_US; reading->at_us == 0;) {
        if (!beat(run, error))
            return false;
        if (clock_now_us() > end_us)
            return error_set(error, "the server does not answer");
    }
    return true;
}

static double metric(const struct reading *reading, const char *name)
{
    char start[64];
    int length = snprintf(start, sizeof start, "\n%s ", name);
    const char *line = strstr((const char *)reading->text.bytes, start);
    return line ? strtod(line + length, NULL) : NAN;
}

static double growth(const struct run *run, const char *name)
{
    return metric(&run->after, name) - metric(&run->before, name);
}

static void put(json_t *figures, const char *name, double value)
{
    json_object_set_new(figures, name, json_real(round(value * 100) / 100));
}

static int ascending(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static void put_latencies(struct run *run, json_t *figures)
{
    struct buffer all = {0};
    for (int i = 0; i < run->bot_count; i++) {
        bot_close_figures(&run->bots[i]);
        buffer_append(&all, run->bots[i].latencies_us.bytes, run->bots[i].latencies_us.size);
    }
    int64_t *sorted = (int64_t *)all.bytes;
    size_t count = all.size / sizeof *sorted;
    if (count > 0) {
        qsort(sorted, count, sizeof *sorted, ascending);
        static const struct {
            const char *name;
            size_t percent;
        } RANKS[] = {{"latency_p50_ms", 50}, {"latency_p95_ms", 95}, {"latency_p99_ms", 99}};
        for (int i = 0; i < COUNT_OF(RANKS); i++) {
            int64_t latency_us = sorted[count * RANKS[i].percent / 100];
            put(figures, RANKS[i].name, (double)latency_us / US_PER_MS);
        }
    }
    buffer_free(&all);
}

static json_t *report(struct run *run, const struct child *server)
{
    const struct scene *scene = run->scene;
    json_t *figures = json_pack("{ss ss si si}", "scene", scene->name, "backend", server->backend, "painters",
                                scene->painters, "viewers", run->bot_count);
    double seconds = (double)(run->after.at_us - run->before.at_us) / US_PER_S, received_bytes = 0;
    double ticks = growth(run, "inkpond_ticks_total");
    for (int i = 0; i < run->bot_count; i++)
        received_bytes += (double)run->bots[i].received_bytes;
    put(figures, "seconds", seconds);
    put(figures, "ticks_per_s", ticks / seconds);
    if (ticks > 0) {
        put(figures, "step_ms", 1e3 * growth(run, "inkpond_step_seconds_total") / ticks);
        put(figures, "shade_ms", 1e3 * growth(run, "inkpond_shade_seconds_total") / ticks);
    }
    put_latencies(run, figures);
    put(figures, "mbit_per_viewer", 8e-6 * received_bytes / run->bot_count / seconds);
    put(figures, "cpu_percent", 100 * growth(run, "process_cpu_seconds_total") / seconds);
    put(figures, "peak_rss_mb", metric(&run->after, "inkpond_peak_resident_bytes") / 1e6);
    return figures;
}

// Painters who see less than the whole sheet are spread over it.
static struct bot_view view_of(const struct scene *scene, int index)
{
    if (index >= scene->painters)
        return (struct bot_view){0, 0, SHEET_WIDTH, SHEET_HEIGHT};
    return (struct bot_view){(SHEET_WIDTH - scene->view_width) * (index % 6) / 5,
                             (SHEET_HEIGHT - scene->view_height) * (index % 5) / 4, scene->view_width,
                             scene->view_height};
}

static json_t *measure(struct run *run, const struct child *server, struct error *error)
{
    for (int i = 0; i < run->bot_count; i++)
        bot_start(&run->bots[i], run->dialer, server->code, i, view_of(run->scene, i),
                  i < run->scene->painters);
    if (!warm_up(run, error) || !take_reading(run, &run->before, error))
        return NULL;
    for (int i = 0; i < run->bot_count; i++)
        bot_reset_figures(&run->bots[i]);
    if (!play(run, run->scene->seconds * US_PER_S, error) || !take_reading(run, &run->after, error))
        return NULL;
    return report(run, server);
}

json_t *scene_run(const struct scene *scene, const char *const *flags, struct error *error)
{
    struct child server;
    struct run run = {scene, .bot_count = scene->painters + scene->watchers};
    run.bots = memory_new(run.bot_count, sizeof *run.bots);
    json_t *figures = NULL;
    if (child_start(&server, flags, error) && (run.dialer = dialer_create(server.port, BEAT_US, error))) {
        figures = measure(&run, &server, error);
        dialer_destroy(run.dialer);
    }
    child_stop(&server);
    for (int i = 0; i < run.bot_count; i++)
        bot_free(&run.bots[i]);
    free(run.bots);
    buffer_free(&run.before.text);
    buffer_free(&run.after.text);
    return figures;
}
