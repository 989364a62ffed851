#include "room/easel.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "room/demo.h"
#include "sheet/playback.h"

enum { MAX_JUMP_TICKS = 600 };
static const int64_t TICK_US = US_PER_S / TICKS_PER_S;
static const int64_t MAX_LAG_US = 100 * US_PER_MS; // a hiccup this short is made good

struct easel *easel_create(struct services *services, const struct sheet_record *record, struct error *error)
{
    struct sheet *sheet = sheet_create(services->compute, &record->spec, error);
    if (!sheet)
        return NULL;
    struct easel *easel = memory_new(1, sizeof *easel);
    easel->record = *record;
    easel->sheet = sheet;
    easel->feed = feed_create(record->id, sheet->picture_width, sheet->picture_height,
                              record->spec.kind->moves_everywhere);
    easel->tick_us = easel->checkpoint_us = clock_now_us();
    easel->fresh = true;
    easel->batch.sheet = record->id;
    easel->stale = memset(memory_new(sheet->tile_count, 1), 1, sheet->tile_count);
    return easel;
}

static bool play_lines(struct sheet *sheet, struct buffer *lines, struct error *error)
{
    struct playback playback = {.reader.file = fmemopen(lines->bytes, lines->size, "r")};
    if (!playback.reader.file)
        return error_set(error, "%s", strerror(errno));
    playback.reader.tick = sheet->tick;
    bool played = playback_run(&playback, sheet, PLAYBACK_TO_END, error);
    fclose(playback.reader.file);
    playback_free(&playback);
    return played;
}

static bool load_checkpoint(struct easel *easel, struct room_file *file, struct error *error)
{
    struct snapshot checkpoint;
    bool loaded = room_file_read_checkpoint(file, easel->record.id, &checkpoint, error) &&
                  (checkpoint.plane_count == 0 || sheet_load(easel->sheet, &checkpoint, error));
    snapshot_free(&checkpoint);
    return loaded;
}

bool easel_restore(struct easel *easel, struct services *services, struct room_file *file,
                   struct error *error)
{
    if (!load_checkpoint(easel, file, error)) {
        log_warning("checkpoint.damaged", "replaying all of sheet %u: %s", easel->record.id, error->text);
        sheet_destroy(easel->sheet); // it may be half loaded
        easel->sheet = sheet_create(services->compute, &easel->record.spec, error);
        if (!easel->sheet)
            return false;
    }
    easel->checkpoint_tick = easel->sheet->tick;

    struct buffer lines = {0};
    bool restored =
        room_file_read_events(file, easel->record.id, easel->sheet->tick, INT64_MAX, &lines, error) &&
        (lines.size == 0 || play_lines(easel->sheet, &lines, error));
    buffer_free(&lines);
    easel->fresh = easel->sheet->tick == 0;
    return restored;
}

void easel_destroy(struct easel *easel, struct services *services)
{
    if (easel->shading) {
        sheet_collect(easel->sheet, true, &(struct picture){0});
        frame_destroy(easel->shading);
    }
    streamer_drop_feed(services->streamer, easel->feed);
    sheet_destroy(easel->sheet);
    demo_destroy(easel->demo);
    buffer_free(&easel->batch.lines);
    free(easel->stale);
    free(easel);
}

void easel_wake(struct easel *easel, int64_t now_us)
{
    if (easel->awake)
        return;
    int64_t passed = (now_us - easel->tick_us) / TICK_US;
    if (passed > 0 && !easel->fresh && sheet_at_rest(easel->sheet))
        sheet_advance(easel->sheet, easel->sheet->tick + (passed < MAX_JUMP_TICKS ? passed : MAX_JUMP_TICKS));
    easel->awake = true;
    if (easel->tick_us < now_us)
        easel->tick_us = now_us;
}

bool easel_apply(struct easel *easel, struct event *event, int64_t now_us, struct error *error)
{
    easel_wake(easel, now_us);
    event->tick = easel->sheet->tick;
    if (!sheet_apply(easel->sheet, event, error))
        return false;

    const struct event_grammar *grammar = easel->record.spec.kind->grammar;
    if (easel->batch.lines.size == 0)
        easel->batch.first_tick = event->tick;
    easel->batch.last_tick = event->tick;
    event_print(grammar, event, &easel->batch.lines);
    easel->status_changed |= easel->fresh || grammar->forms[event->op].stroke == EVENT_NO_STROKE;
    easel->mid_tick = true;
    easel->fresh = false;
    return true;
}

void easel_step(struct easel *easel, struct services *services, int64_t now_us)
{
    int64_t start_us = clock_now_us();
    sheet_advance(easel->sheet, easel->sheet->tick + 1);
    services->metrics.step_us += clock_now_us() - start_us;
    services->metrics.ticks++;
    easel->mid_tick = false;
    easel->frame_us = 0;
    easel->tick_us += TICK_US;
    if (easel->tick_us < now_us - MAX_LAG_US) {
        easel->tick_us = now_us - MAX_LAG_US;
        services->metrics.late_ticks++;
    }
}

void easel_finish_tick(struct easel *easel, struct services *services, int64_t now_us)
{
    if (easel->mid_tick)
        easel_step(easel, services, now_us);
}
