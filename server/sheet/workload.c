#include "sheet/workload.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "sheet/playback.h"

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

struct workload workload_flood(int width, int height)
{
    return (struct workload){"ink",      width, height,          "{\"tick\":0,\"op\":\"end\"}\n",
                             stir_flood, 1,     2 * STROKE_TICKS};
}

struct workload workload_tilted(void)
{
    struct workload work = workload_flood(1920, 1080);
    work.events = "{\"tick\":0,\"op\":\"set\",\"tilt_y\":0.7}\n";
    return work;
}

// ---- Waves

struct workload workload_ripple(void)
{
    static const char EVENTS[] = "{\"tick\":0,\"op\":\"set\",\"steps\":4}\n"
                                 "{\"tick\":0,\"op\":\"drop\",\"x\":1024,\"y\":1024,\"sigma\":200}\n";
    return (struct workload){"ripple", 2048, 2048, EVENTS, NULL, 4, WORKLOAD_ROUND_TICKS};
}

struct workload workload_quantum(void)
{
    static const char EVENTS[] = "{\"tick\":0,\"op\":\"set\",\"steps\":3,\"edge\":\"periodic\"}\n"
                                 "{\"tick\":0,\"op\":\"packet\",\"x\":128,\"y\":128,\"sigma\":20,\"kx\":1}\n";
    return (struct workload){"quantum", 512, 256, EVENTS, NULL, 3, WORKLOAD_ROUND_TICKS};
}

// ---- Running

struct sheet *workload_open(const struct workload *work, struct compute *compute, struct error *error)
{
    char log[512];
    snprintf(log, sizeof log, "{\"inkpond\":1,\"kind\":\"%s\",\"width\":%d,\"height\":%d,\"seed\":7}\n%s",
             work->kind, work->width, work->height, work->events);
    struct sheet *sheet = playback_text(compute, log, PLAYBACK_TO_END, error);
    if (sheet) {
        workload_step(work, sheet, 1);
        workload_wait(sheet);
    }
    return sheet;
}

void workload_step(const struct workload *work, struct sheet *sheet, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        if (work->stir)
            work->stir(sheet);
        sheet_advance(sheet, sheet->tick + 1);
    }
}

// Shading one tile is what makes a GPU finish.
void workload_wait(struct sheet *sheet)
{
    uint8_t *tiles = memory_new(sheet->tile_count, 1);
    tiles[0] = 1;
    sheet_shade(sheet, tiles);
    sheet_collect(sheet, true, &(struct picture){0});
    free(tiles);
}

double workload_time(const struct workload *work, struct sheet *sheet, int ticks, int64_t limit_us)
{
    int64_t start_us = clock_now_us();
    int done = 0;
    do {
        int round_end = MIN(done + WORKLOAD_ROUND_TICKS, ticks);
        do
            workload_step(work, sheet, 1);
        while (++done < round_end && clock_now_us() - start_us < limit_us);
        workload_wait(sheet);
    } while (done < ticks && clock_now_us() - start_us < limit_us);
    return (double)(clock_now_us() - start_us) / done;
}
