#include "bench/step_rate.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "bench/results.h"
#include "sheet/playback.h"

enum { ROUND_TICKS = 32 }; // between looks at the clock; a whole number of an ink sheet's own rounds

struct workload {
    const char *log;                   // sets the sheet up
    void (*stir)(struct sheet *sheet); // gives the events of a tick; may be NULL
    int steps_per_tick;
    int warm_up_ticks;
};

// ---- Flood

enum { BRUSHES = 12, STROKE_TICKS = 120, FLOOD_ROW_GAP = 200 };
static const double BRUSH_SPEED = 6, NARROWEST = 25, WIDEST = 50; // pixels a tick, and radii in pixels

// Takes the object.
static void apply_event(struct sheet *sheet, uint32_t who, json_t *object)
{
    struct event event;
    struct error error;
    bool read = event_from_json(sheet->spec.kind->grammar, object, &event, &error);
    assert(read);
    event.tick = sheet->tick;
    event.who = who;
    sheet_apply(sheet, &event, &error);
    json_decref(object);
}

// With a wash that takes seven minutes of ticks to dry, of which this is the start.
static void cover(struct sheet *sheet)
{
    apply_event(sheet, 0, json_pack("{ss sf}", "op", "set", "dry", 0.0));
    for (int y = 0; y < sheet->spec.height + FLOOD_ROW_GAP; y += FLOOD_ROW_GAP) {
        apply_event(sheet, 0,
                    json_pack("{ss ss si si si si ss sf}", "op", "down", "tool", "brush", "x", 0, "y", y,
                              "pressure", 1, "size", 1, "color", "#5795be", "load", 0.1));
        apply_event(sheet, 0, json_pack("{ss si si}", "op", "move", "x", sheet->spec.width, "y", y));
    }
    apply_event(sheet, 0, json_pack("{ss}", "op", "up"));
}

// Each brush circles in its own twelfth of the sheet, and starts a new stroke every two seconds.
static void stir_flood(struct sheet *sheet)
{
    if (sheet->tick % (60 * TICKS_PER_S) == 0)
        cover(sheet);
    for (int i = 0; i < BRUSHES; i++) {
        int column = i % 4, row = i / 4, age = (int)(sheet->tick + i * STROKE_TICKS / BRUSHES) % STROKE_TICKS;
        double orbit = sheet->spec.height / 8.0, angle = sheet->tick * BRUSH_SPEED / orbit + i;
        double radius = NARROWEST + (WIDEST - NARROWEST) * i / (BRUSHES - 1);
        json_t *event = json_pack("{ss sf sf sf sf}", "op", age == 0 ? "down" : "move", "x",
                                  (column + 0.5) * sheet->spec.width / 4 + 1.3 * orbit * cos(angle), "y",
                                  (row + 0.5) * sheet->spec.height / 3 + orbit * sin(angle), "pressure", 0.5,
                                  "ms", age * 1000.0 / TICKS_PER_S);
        if (age == 0) // at this pressure, the middle size has a radius of 47.5
            json_object_update_new(event, json_pack("{ss sf ss sf}", "tool", "brush", "size",
                                                    0.5 + log(radius / 47.5) / log(9), "color", "#cc567c",
                                                    "load", i % 2 * 0.2));
        apply_event(sheet, i + 1, event);
    }
}

// ---- Timing

// Shading one tile is what makes a GPU finish.
static void step(const struct workload *work, struct sheet *sheet, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        if (work->stir)
            work->stir(sheet);
        sheet_advance(sheet, sheet->tick + 1);
    }
    uint8_t *tiles = memory_new(sheet->tile_count, 1);
    tiles[0] = 1;
    sheet_shade(sheet, tiles);
    sheet_collect(sheet, true, &(struct picture){0});
    free(tiles);
}

static json_t *measure(const struct workload *work, struct compute *compute, struct sheet *sheet, int seconds)
{
    step(work, sheet, work->warm_up_ticks);
    sheet_picture(sheet);
    int64_t step_us = 0, shade_us = 0, rounds = 0;
    while (step_us + shade_us < seconds * US_PER_S) {
        int64_t start_us = clock_now_us();
        step(work, sheet, ROUND_TICKS);
        int64_t stepped_us = clock_now_us();
        sheet_picture(sheet);
        step_us += stepped_us - start_us;
        shade_us += clock_now_us() - stepped_us;
        rounds++;
    }
    double steps = (double)rounds * ROUND_TICKS * work->steps_per_tick;
    json_t *results = json_pack("{ss si si}", "backend", compute_describe(compute), "width",
                                sheet->spec.width, "height", sheet->spec.height);
    results_put(results, "step_ms", (double)step_us / US_PER_MS / steps);
    results_put(results, "steps_per_s", steps * US_PER_S / (double)step_us);
    results_put(results, "shade_ms", (double)shade_us / US_PER_MS / (double)rounds);
    return results;
}

static json_t *run(const struct workload *work, const struct backend_options *options, int seconds,
                   struct error *error)
{
    struct compute *compute = backend_open(options, error);
    struct sheet *sheet = compute ? playback_text(compute, work->log, PLAYBACK_TO_END, error) : NULL;
    json_t *results = sheet ? measure(work, compute, sheet, seconds) : NULL;
    if (results && compute_failed(compute, error)) {
        json_decref(results);
        results = NULL;
    }
    sheet_destroy(sheet);
    compute_destroy(compute);
    return results;
}

json_t *step_rate_flood(const struct backend_options *options, int seconds, struct error *error)
{
    static const char LOG[] = "{\"inkpond\":1,\"kind\":\"ink\",\"width\":1920,\"height\":1080,\"seed\":7}\n"
                              "{\"tick\":0,\"op\":\"end\"}\n";
    return run(&(struct workload){LOG, stir_flood, 1, 2 * STROKE_TICKS}, options, seconds, error);
}

json_t *step_rate_ripple(const struct backend_options *options, int seconds, struct error *error)
{
    static const char LOG[] = "{\"inkpond\":1,\"kind\":\"ripple\",\"width\":2048,\"height\":2048}\n"
                              "{\"tick\":0,\"op\":\"set\",\"steps\":4}\n"
                              "{\"tick\":0,\"op\":\"drop\",\"x\":1024,\"y\":1024,\"sigma\":200}\n";
    return run(&(struct workload){LOG, NULL, 4, ROUND_TICKS}, options, seconds, error);
}

json_t *step_rate_quantum(const struct backend_options *options, int seconds, struct error *error)
{
    static const char LOG[] = "{\"inkpond\":1,\"kind\":\"quantum\",\"width\":512,\"height\":256}\n"
                              "{\"tick\":0,\"op\":\"set\",\"steps\":3,\"edge\":\"periodic\"}\n"
                              "{\"tick\":0,\"op\":\"packet\",\"x\":128,\"y\":128,\"sigma\":20,\"kx\":1}\n";
    return run(&(struct workload){LOG, NULL, 3, ROUND_TICKS}, options, seconds, error);
}
