#include "bench/scenario.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "bench/quality_check.h"
#include "bench/results.h"
#include "bench/scenario_results.h"
#include "bench/wave_quality.h"
#include "sheet/waves/presets/preset.h"

enum { SHEET_WIDTH = 1920, SHEET_HEIGHT = 1080, VIEW_WIDTH = 1280, VIEW_HEIGHT = 720, FIRST_SHEET = 1 };
enum { MAX_RECORDED = 32, JOINING_AT_ONCE = 50, MANY_VIEWERS = 50 };
static const int64_t WARM_UP_US = 4 * US_PER_S, WAVES_WARM_UP_US = 10 * US_PER_S; // until they fill the sheet
static const int64_t JOINING_US = 3 * US_PER_S, COPYING_US = 300 * US_PER_MS,
                     PRESET_WARM_UP_US = 300 * US_PER_MS;

struct code {
    char text[16];
};

static struct bot *add_host(struct harness *harness, struct bot_options options)
{
    options.room = harness->server.code;
    options.host_key = harness->server.host_key;
    struct bot *host = harness_add_bot(harness, options);
    harness_await_sheet(harness, 0, 0);
    return host;
}

// The first `count` codes are kept. The very first is of the room that the server starts with.
static void make_rooms(struct harness *harness, int count, int idle_count, struct code *codes)
{
    snprintf(codes[0].text, sizeof codes[0].text, "%s", harness->server.code);
    for (int i = 1; i < count + idle_count && !harness->failed; i++) {
        struct fetch_result response;
        if (harness_fetch(harness, "/rooms", harness->server.owner_key, json_pack("{ss}", "name", "Room"),
                          &response) &&
            i < count) {
            json_t *entry = json_loads((const char *)response.body.bytes, 0, NULL);
            snprintf(codes[i].text, sizeof codes[i].text, "%s",
                     json_string_value(json_object_get(entry, "code")));
            json_decref(entry);
        }
        buffer_free(&response.body);
    }
}

// A host plays the projector, since the server gives the two the same pictures.
static void add_projector(struct harness *harness, const struct scenario *scenario)
{
    struct bot *host =
        add_host(harness, (struct bot_options){.pictures = scenario->pictures,
                                               .records = !scenario->groups && !scenario->own_sheets &&
                                                          !scenario->broad_percent,
                                               .times_freezes = scenario->broad_percent > 0});
    if (scenario->preset) {
        loopback_connection_send(host->connection,
                                 json_pack("{ss ss}", "type", "preset", "name", scenario->preset));
        harness_await_sheet(harness, 0, FIRST_SHEET);
        loopback_connection_send(host->connection,
                                 json_pack("{ss si}", "type", "gather", "sheet", (int)host->sheet));
    } else if (scenario->own_sheets) {
        loopback_connection_send(host->connection, json_pack("{ss}", "type", "each"));
        loopback_connection_send(host->connection, json_pack("{ss sb}", "type", "overview", "on", true));
    }
}

// Painters who see less than the whole sheet are spread over it.
static struct area view_of(const struct scenario *scenario, int index)
{
    if (scenario->own_sheets)
        return (struct area){0, 0, VIEW_WIDTH, VIEW_HEIGHT};
    if (!scenario->small_views)
        return (struct area){0};
    return (struct area){(SHEET_WIDTH - VIEW_WIDTH) * (index % 6) / 5,
                         (SHEET_HEIGHT - VIEW_HEIGHT) * (index % 5) / 4, VIEW_WIDTH, VIEW_HEIGHT};
}

static enum stroke_style style_of(const struct scenario *scenario, int index)
{
    if (scenario->broad_percent == 0)
        return STROKES_CALM;
    return 100 * index < scenario->broad_percent * scenario->painters ? STROKES_BROAD : STROKES_WILD;
}

static bool is_lecture(const struct scenario *scenario)
{
    return scenario->preset && !scenario->groups;
}

static enum bot_pictures viewer_pictures(const struct scenario *scenario)
{
    return scenario->pictures == PICTURES_JPEG ? PICTURES_JPEG : PICTURES_VIDEO;
}

static void add_viewers(struct harness *harness, const struct scenario *scenario, json_t *results)
{
    bool many = scenario->viewers >= MANY_VIEWERS;
    harness_run_for(harness, many ? JOINING_US : 0);
    double before = server_process_resident_bytes(&harness->server);
    for (int i = 1; i <= scenario->viewers; i++) {
        harness_add_bot(harness,
                        (struct bot_options){harness->server.code, .kbit_per_s = scenario->viewer_kbit,
                                             .pictures = viewer_pictures(scenario),
                                             .records = is_lecture(scenario)
                                                            ? i == 1
                                                            : scenario->painters > 0 &&
                                                                  harness->bot_count < MAX_RECORDED});
        if (i % JOINING_AT_ONCE == 0 || i == scenario->viewers)
            harness_await_sheet(harness, 0, 0);
    }
    if (many && harness_run_for(harness, JOINING_US))
        results_put(results, "kb_per_viewer",
                    (server_process_resident_bytes(&harness->server) - before) / 1e3 / scenario->viewers);
}

// Each group's sheet is a copy of the host's.
static void form_groups(struct harness *harness, int count)
{
    const struct bot *host = harness->bots;
    loopback_connection_send(host->connection,
                             json_pack("{ss si sb}", "type", "groups", "count", count, "copy", true));
    harness_await_sheet(harness, 1, host->sheet);
    loopback_connection_send(host->connection,
                             json_pack("{ss si}", "type", "open", "sheet", (int)harness->bots[1].sheet));
}

static bool set_up(struct harness *harness, const struct scenario *scenario, json_t *results)
{
    int rooms = scenario->rooms > 1 ? scenario->rooms : 1;
    struct code *codes = memory_new(rooms + scenario->neighbour, sizeof *codes);
    make_rooms(harness, rooms + scenario->neighbour, scenario->idle_rooms, codes);
    if (scenario->projector)
        add_projector(harness, scenario);
    int first = harness->bot_count;
    for (int i = 0; i < scenario->painters; i++)
        harness_add_bot(harness,
                        (struct bot_options){codes[i % rooms].text, .view = view_of(scenario, i),
                                             .samples = scenario->samples, .style = style_of(scenario, i),
                                             .records = i % rooms == 0 && !scenario->broad_percent &&
                                                        (i == 0 || !scenario->own_sheets)});
    if (scenario->neighbour)
        harness_add_bot(harness, (struct bot_options){codes[rooms].text, .samples = 1, .style = STROKES_PEN});
    harness_await_sheet(harness, first, scenario->own_sheets ? FIRST_SHEET : 0);
    free(codes);
    add_viewers(harness, scenario, results);
    if (scenario->groups > 0)
        form_groups(harness, scenario->groups);
    harness->painting_until_us = CLOCK_NEVER;
    if (scenario->painters == 0 && !scenario->preset)
        return harness_await_exact(harness);
    return harness_run_for(harness, scenario->preset ? WAVES_WARM_UP_US : WARM_UP_US);
}

static bool measure(struct harness *harness, int seconds, json_t *results)
{
    struct fetch_result before, after;
    harness_fetch(harness, "/metrics", NULL, NULL, &before);
    for (int i = 0; i < harness->bot_count; i++)
        bot_reset_stats(&harness->bots[i]);
    harness_run_for(harness, seconds * US_PER_S);
    if (harness_fetch(harness, "/metrics", NULL, NULL, &after))
        scenario_results_put(results, harness, &before, &after);
    buffer_free(&before.body);
    buffer_free(&after.body);
    return !harness->failed;
}

// The painting goes on until the server has copied its pixels, and then leaves it the time to compress them.
static bool check_picture(struct harness *harness, uint32_t sheet, json_t *results)
{
    char path[64];
    snprintf(path, sizeof path, "/r/%s/sheets/%u.png", harness->server.code, sheet);
    struct fetch_result reference;
    harness->painting_until_us = clock_now_us() + COPYING_US;
    bool fetched = harness_fetch(harness, path, harness->server.host_key, NULL, &reference);
    harness_stop(harness);
    bool checked = fetched && quality_check_run(results, harness, sheet, &reference, harness->error);
    buffer_free(&reference.body);
    return checked;
}

// Someone joins late. The check of the frames covers that time too, so it shows any dip for the others.
static bool check_lecture(struct harness *harness, const struct scenario *scenario, int64_t from_us,
                          json_t *results)
{
    int64_t start_us = clock_now_us(), video_us = 0;
    const struct bot *late = harness_add_bot(
        harness, (struct bot_options){harness->server.code, .pictures = viewer_pictures(scenario)});
    while (clock_now_us() < start_us + JOINING_US && harness_run_for(harness, US_PER_MS))
        if (!video_us && late->stats.video_frames > 0)
            video_us = clock_now_us();
    if (late->stats.updates > 0)
        results_put(results, "late_picture_ms", (double)(late->stats.first.at_us - start_us) / US_PER_MS);
    if (video_us)
        results_put(results, "late_video_ms", (double)(video_us - start_us) / US_PER_MS);

    char path[64];
    snprintf(path, sizeof path, "/r/%s/sheets/%u.jsonl", harness->server.code, harness->bots[0].sheet);
    struct fetch_result log;
    bool fetched = harness_fetch(harness, path, harness->server.host_key, NULL, &log);
    harness_stop(harness);
    bool checked = fetched && wave_quality_run(results, harness, log.body, from_us, harness->error);
    buffer_free(&log.body);
    return checked;
}

static json_t *finish(struct harness *harness, json_t *results, bool ok)
{
    harness_close(harness);
    if (ok)
        return results;
    json_decref(results);
    return NULL;
}

json_t *scenario_run(const struct scenario *scenario, const struct backend_options *options, int seconds,
                     struct error *error)
{
    struct harness harness;
    int people = scenario->projector + scenario->painters + scenario->viewers + scenario->neighbour;
    bool ok = harness_open(&harness, options, people + is_lecture(scenario), error);
    json_t *results = json_pack("{ss si si}", "backend", harness.server.backend, "painters",
                                scenario->painters, "viewers", people);
    ok = ok && set_up(&harness, scenario, results);
    int64_t start_us = clock_now_us();
    ok = ok && measure(&harness, seconds, results);
    if (ok && is_lecture(scenario))
        ok = check_lecture(&harness, scenario, start_us, results);
    else if (ok && scenario->painters > 0 && !scenario->broad_percent)
        ok = check_picture(&harness, harness.bots[scenario->projector].sheet, results);
    return finish(&harness, results, ok);
}

static void try_preset(struct harness *harness, const char *name, int64_t duration_us, json_t *results)
{
    struct bot *host = harness->bots;
    uint32_t old_sheet = host->sheet;
    loopback_connection_send(host->connection, json_pack("{ss ss}", "type", "preset", "name", name));
    harness_await_sheet(harness, 0, old_sheet);
    loopback_connection_send(host->connection,
                             json_pack("{ss si}", "type", "remove_sheet", "sheet", (int)old_sheet));
    harness_run_for(harness, PRESET_WARM_UP_US);
    bot_reset_stats(host);
    harness_run_for(harness, duration_us);
    char key[128];
    snprintf(key, sizeof key, "%s_ticks_per_s", name);
    results_put(results, key, host->stats.frames > 1 ? bot_ticks_per_s(host) : 0);
    snprintf(key, sizeof key, "%s_frames_per_s", name);
    results_put(results, key, host->stats.frames > 1 ? bot_frames_per_s(host) : 0);
}

json_t *scenario_run_presets(const struct backend_options *options, int seconds, struct error *error)
{
    struct harness harness;
    if (harness_open(&harness, options, 1, error))
        add_host(&harness, (struct bot_options){0});
    json_t *results = json_pack("{ss}", "backend", harness.server.backend);
    int count = 0;
    while (PRESETS[count].name)
        count++;
    for (int i = 0; i < count && !harness.failed; i++)
        try_preset(&harness, preset_name(&PRESETS[i]).text, seconds * US_PER_S / count, results);
    return finish(&harness, results, !harness.failed);
}
