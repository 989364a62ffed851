#include "bench/scenario.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "bench/quality_check.h"
#include "bench/results.h"
#include "bench/scenario_results.h"
#include "sheet/waves/presets/preset.h"

enum { SHEET_WIDTH = 1920, SHEET_HEIGHT = 1080, VIEW_WIDTH = 1280, VIEW_HEIGHT = 720, FIRST_SHEET = 1 };
enum { MOST_RECORDED = 32, JOINING_AT_ONCE = 50, CROWD = 50 };
static const int64_t WARM_UP_US = 4 * US_PER_S, WAVES_WARM_UP_US = 10 * US_PER_S; // until they fill the sheet
static const int64_t JOINING_US = 3 * US_PER_S, COPYING_US = 300 * US_PER_MS,
                     PRESET_WARM_UP_US = 300 * US_PER_MS;

struct code {
    char text[16];
};

static struct bot *add_host(struct stage *stage, bool records)
{
    struct bot *host = stage_add_bot(
        stage, (struct bot_part){stage->server.code, stage->server.host_key, .records = records});
    stage_await_sheet(stage, 0, 0);
    return host;
}

// The first `count` codes are kept. The very first is of the room that the server starts with.
static void make_rooms(struct stage *stage, int count, int idle_count, struct code *codes)
{
    snprintf(codes[0].text, sizeof codes[0].text, "%s", stage->server.code);
    for (int i = 1; i < count + idle_count && !stage->failed; i++) {
        struct http_response answer;
        if (stage_ask(stage, "/rooms", stage->server.owner_key, json_pack("{ss}", "name", "Room"), &answer) &&
            i < count) {
            json_t *entry = json_loads((const char *)answer.body.bytes, 0, NULL);
            snprintf(codes[i].text, sizeof codes[i].text, "%s",
                     json_string_value(json_object_get(entry, "code")));
            json_decref(entry);
        }
        buffer_free(&answer.body);
    }
}

// A host plays the projector, since the server gives the two the same pictures.
static void prepare_front(struct stage *stage, const struct scene *scene)
{
    struct bot *host = add_host(stage, !scene->preset && !scene->own_sheets);
    if (scene->preset) {
        dial_send(host->dial, json_pack("{ss ss}", "type", "preset", "name", scene->preset));
        stage_await_sheet(stage, 0, FIRST_SHEET);
        dial_send(host->dial, json_pack("{ss si}", "type", "gather", "sheet", (int)host->sheet));
    } else if (scene->own_sheets) {
        dial_send(host->dial, json_pack("{ss}", "type", "each"));
        dial_send(host->dial, json_pack("{ss sb}", "type", "overview", "on", true));
    }
}

// Painters who see less than the whole sheet are spread over it.
static struct area view_of(const struct scene *scene, int index)
{
    if (scene->own_sheets)
        return (struct area){0, 0, VIEW_WIDTH, VIEW_HEIGHT};
    if (!scene->small_views)
        return (struct area){0};
    return (struct area){(SHEET_WIDTH - VIEW_WIDTH) * (index % 6) / 5,
                         (SHEET_HEIGHT - VIEW_HEIGHT) * (index % 5) / 4, VIEW_WIDTH, VIEW_HEIGHT};
}

static void add_watchers(struct stage *stage, const struct scene *scene, json_t *figures)
{
    bool crowd = scene->watchers >= CROWD;
    stage_play(stage, crowd ? JOINING_US : 0);
    double before = child_resident_bytes(&stage->server);
    for (int i = 1; i <= scene->watchers; i++) {
        stage_add_bot(stage,
                      (struct bot_part){stage->server.code, .kbit_per_s = scene->watcher_kbit,
                                        .records = scene->painters > 0 && stage->bot_count < MOST_RECORDED});
        if (i % JOINING_AT_ONCE == 0 || i == scene->watchers)
            stage_await_sheet(stage, 0, 0);
    }
    if (crowd && stage_play(stage, JOINING_US))
        figures_put(figures, "kb_per_viewer",
                    (child_resident_bytes(&stage->server) - before) / 1e3 / scene->watchers);
}

static bool set_up(struct stage *stage, const struct scene *scene, json_t *figures)
{
    int rooms = scene->rooms > 1 ? scene->rooms : 1;
    struct code *codes = memory_new(rooms, sizeof *codes);
    make_rooms(stage, rooms, scene->idle_rooms, codes);
    if (scene->projector)
        prepare_front(stage, scene);
    int first = stage->bot_count;
    for (int i = 0; i < scene->painters; i++)
        stage_add_bot(stage, (struct bot_part){codes[i % rooms].text, .view = view_of(scene, i),
                                               .samples = scene->samples,
                                               .records = i % rooms == 0 && (i == 0 || !scene->own_sheets)});
    stage_await_sheet(stage, first, scene->own_sheets ? FIRST_SHEET : 0);
    free(codes);
    add_watchers(stage, scene, figures);
    stage->painting_until_us = CLOCK_NEVER;
    if (scene->painters == 0 && !scene->preset)
        return stage_await_exact(stage);
    return stage_play(stage, scene->preset ? WAVES_WARM_UP_US : WARM_UP_US);
}

static bool measure(struct stage *stage, int seconds, json_t *figures)
{
    struct http_response before, after;
    stage_ask(stage, "/metrics", NULL, NULL, &before);
    for (int i = 0; i < stage->bot_count; i++)
        bot_reset_figures(&stage->bots[i]);
    stage_play(stage, seconds * US_PER_S);
    if (stage_ask(stage, "/metrics", NULL, NULL, &after))
        report_put(figures, stage, &before, &after);
    buffer_free(&before.body);
    buffer_free(&after.body);
    return !stage->failed;
}

// The painting goes on until the server has copied its pixels, and then leaves it the time to compress them.
static bool judge_picture(struct stage *stage, uint32_t sheet, json_t *figures)
{
    char path[64];
    snprintf(path, sizeof path, "/r/%s/sheets/%u.png", stage->server.code, sheet);
    struct http_response truth;
    stage->painting_until_us = clock_now_us() + COPYING_US;
    bool fetched = stage_ask(stage, path, stage->server.host_key, NULL, &truth);
    stage_stop(stage);
    bool judged = fetched && review_put(figures, stage, sheet, &truth, stage->error);
    buffer_free(&truth.body);
    return judged;
}

static json_t *finish(struct stage *stage, json_t *figures, bool sound)
{
    stage_close(stage);
    if (sound)
        return figures;
    json_decref(figures);
    return NULL;
}

json_t *scene_run(const struct scene *scene, const struct backend_wish *wish, int seconds,
                  struct error *error)
{
    struct stage stage;
    int people = scene->projector + scene->painters + scene->watchers;
    bool sound = stage_open(&stage, wish, people, error);
    json_t *figures = json_pack("{ss si si}", "backend", stage.server.backend, "painters", scene->painters,
                                "viewers", people);
    sound = sound && set_up(&stage, scene, figures) && measure(&stage, seconds, figures) &&
            (scene->painters == 0 || judge_picture(&stage, stage.bots[scene->projector].sheet, figures));
    return finish(&stage, figures, sound);
}

static void try_preset(struct stage *stage, const char *name, int64_t duration_us, json_t *figures)
{
    struct bot *host = stage->bots;
    uint32_t old_sheet = host->sheet;
    dial_send(host->dial, json_pack("{ss ss}", "type", "preset", "name", name));
    stage_await_sheet(stage, 0, old_sheet);
    dial_send(host->dial, json_pack("{ss si}", "type", "remove_sheet", "sheet", (int)old_sheet));
    stage_play(stage, PRESET_WARM_UP_US);
    bot_reset_figures(host);
    stage_play(stage, duration_us);
    char key[128];
    snprintf(key, sizeof key, "%s_ticks_per_s", name);
    figures_put(figures, key, host->figures.frames > 1 ? bot_ticks_per_s(host) : 0);
    snprintf(key, sizeof key, "%s_frames_per_s", name);
    figures_put(figures, key, host->figures.frames > 1 ? bot_frames_per_s(host) : 0);
}

json_t *scene_run_presets(const struct backend_wish *wish, int seconds, struct error *error)
{
    struct stage stage;
    if (stage_open(&stage, wish, 1, error))
        add_host(&stage, false);
    json_t *figures = json_pack("{ss}", "backend", stage.server.backend);
    int count = 0;
    while (PRESETS[count].name)
        count++;
    for (int i = 0; i < count && !stage.failed; i++)
        try_preset(&stage, preset_name(&PRESETS[i]).text, seconds * US_PER_S / count, figures);
    return finish(&stage, figures, !stage.failed);
}
