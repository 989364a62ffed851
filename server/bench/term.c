#include "bench/term.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "bench/results.h"
#include "bench/scenario_results.h"
#include "bench/term_file.h"

enum { WEEKS = 40, PUPILS = 30, FIRST_SHEET = 1, OWN_WIDTH = 1280, OWN_HEIGHT = 720, REOPENED_SHEETS = 20 };
static const int64_t POLL_US = 200 * US_PER_MS, TIMEOUT_US = 300 * US_PER_S;

static void send_as_host(struct harness *harness, json_t *message)
{
    loopback_connection_send(harness->bots[0].connection, message);
}

static double resident_mb(const struct harness *harness)
{
    return server_process_resident_bytes(&harness->server) / 1e6;
}

static bool wait_until_deadline(struct harness *harness, int64_t duration_us, int64_t start_us)
{
    if (clock_now_us() > start_us + TIMEOUT_US)
        harness->failed = !error_set(harness->error, "the server does not answer");
    return harness_run_for(harness, duration_us);
}

// Returns how long it has been since `start_us` once the host has had a picture of another sheet than that
// one.
static int64_t await_picture(struct harness *harness, uint32_t left_sheet, int64_t start_us)
{
    harness_await_sheet(harness, 0, left_sheet);
    while (harness->bots[0].stats.updates == 0 && wait_until_deadline(harness, US_PER_MS, start_us))
        ;
    return harness->bots[0].stats.first.at_us - start_us;
}

static int64_t add_host(struct harness *harness)
{
    int64_t start_us = clock_now_us();
    harness_add_bot(harness,
                    (struct bot_options){harness->server.code, .host_key = harness->server.host_key});
    return await_picture(harness, 0, start_us);
}

// `line_start` is a line break, the metric's name and a space.
static void await_metric_at_most(struct harness *harness, const char *line_start, int most)
{
    int64_t start_us = clock_now_us();
    for (bool reached = false; !reached && wait_until_deadline(harness, POLL_US, start_us);) {
        struct fetch_result metrics;
        const char *line = harness_fetch(harness, "/metrics", NULL, NULL, &metrics)
                               ? strstr((const char *)metrics.body.bytes, line_start)
                               : NULL;
        reached = line && strtod(line + strlen(line_start), NULL) <= most;
        buffer_free(&metrics.body);
    }
}

static void paint(struct harness *harness, int seconds)
{
    send_as_host(harness, json_pack("{ss sb}", "type", "rules", "frozen", false));
    harness->painting_until_us = clock_now_us() + seconds * US_PER_S;
    harness_run_for(harness, seconds * US_PER_S);
}

// A Freeze ends the strokes that are open.
static void let_dry(struct harness *harness)
{
    send_as_host(harness, json_pack("{ss sb}", "type", "rules", "frozen", true));
    await_metric_at_most(harness, "\ninkpond_awake_sheets ", 0);
}

static void begin_lesson(struct harness *harness)
{
    send_as_host(harness, json_pack("{ss sb}", "type", "each", "fresh", true));
    harness_run_for(harness, POLL_US);
    for (int i = 0; i < PUPILS; i++)
        harness_add_bot(harness, (struct bot_options){harness->server.code,
                                                      .view = {0, 0, OWN_WIDTH, OWN_HEIGHT}, .samples = 1});
    harness_await_sheet(harness, 1, FIRST_SHEET);
}

static bool make_term(struct harness *harness, const struct backend_options *options, int seconds)
{
    add_host(harness);
    begin_lesson(harness);
    paint(harness, seconds);
    let_dry(harness);
    harness_suspend(harness);
    return !harness->failed && term_file_add_weeks(harness->server.data, WEEKS - 1, harness->error) &&
           harness_resume(harness, options);
}

static int64_t open_sheet(struct harness *harness, uint32_t sheet)
{
    uint32_t left_sheet = harness->bots[0].sheet;
    int64_t start_us = clock_now_us();
    send_as_host(harness, json_pack("{ss si}", "type", "open", "sheet", (int)sheet));
    harness->bots[0].sheet = 0; // so that late updates of the sheet that it leaves are not counted
    bot_reset_stats(harness->bots);
    return await_picture(harness, left_sheet, start_us);
}

static void measure_opening(struct harness *harness, json_t *results)
{
    results_put(results, "open_ms", (double)add_host(harness) / US_PER_MS);
    results_put(results, "open_mb", resident_mb(harness));
    struct buffer times_us = {0};
    for (int i = 1; i <= REOPENED_SHEETS; i++)
        buffer_append(&times_us, &(int64_t){open_sheet(harness, FIRST_SHEET + i)}, sizeof(int64_t));
    results_put_percentiles(results, "old_sheet", &times_us);
    buffer_free(&times_us);
    open_sheet(harness, FIRST_SHEET);
}

static void measure_overview(struct harness *harness, json_t *results)
{
    int64_t start_us = clock_now_us();
    send_as_host(harness, json_pack("{ss sb}", "type", "overview", "on", true));
    while (harness->bots[0].stats.thumbnails <= WEEKS * PUPILS &&
           wait_until_deadline(harness, POLL_US, start_us))
        ;
    results_put(results, "overview_s", (double)(clock_now_us() - start_us) / US_PER_S);
    results_put(results, "overview_mb", resident_mb(harness));
    send_as_host(harness, json_pack("{ss sb}", "type", "overview", "on", false));
}

static void measure_lesson(struct harness *harness, int seconds, json_t *results)
{
    begin_lesson(harness);
    struct fetch_result before, after;
    harness_fetch(harness, "/metrics", NULL, NULL, &before);
    for (int i = 0; i < harness->bot_count; i++)
        bot_reset_stats(&harness->bots[i]);
    paint(harness, seconds);
    if (harness_fetch(harness, "/metrics", NULL, NULL, &after))
        scenario_results_put(results, harness, &before, &after);
    buffer_free(&before.body);
    buffer_free(&after.body);
    let_dry(harness);
}

static void measure_copies(struct harness *harness, int seconds, json_t *results)
{
    send_as_host(harness, json_pack("{ss si}", "type", "gather", "sheet", FIRST_SHEET));
    for (int i = 1; i < harness->bot_count; i++)
        harness->bots[i].options.view = (struct area){0};
    harness_run_for(harness, US_PER_S);
    paint(harness, seconds);
    let_dry(harness);
    await_metric_at_most(harness, "\ninkpond_loaded_sheets ", 1);
    harness_run_for(harness, US_PER_S);
    double before_mb = resident_mb(harness);
    results_put(results, "gathered_mb", before_mb);
    send_as_host(harness, json_pack("{ss sb sb}", "type", "each", "fresh", true, "copy", true));
    harness_await_sheet(harness, 1, FIRST_SHEET);
    harness_await_exact(harness);
    results_put(results, "copies_mb", resident_mb(harness) - before_mb);
}

json_t *term_run(const struct backend_options *options, int seconds, struct error *error)
{
    struct harness harness;
    bool ok = harness_open(&harness, options, 1 + PUPILS, error) && make_term(&harness, options, seconds);
    json_t *results = json_pack("{ss si}", "backend", harness.server.backend, "sheets", WEEKS * PUPILS);
    if (ok) {
        measure_opening(&harness, results);
        measure_overview(&harness, results);
        measure_lesson(&harness, seconds, results);
        measure_copies(&harness, seconds, results);
    }
    ok = ok && !harness.failed;
    harness_close(&harness);
    if (ok)
        return results;
    json_decref(results);
    return NULL;
}
