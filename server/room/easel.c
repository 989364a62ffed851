#include "room/easel.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/demo.h"
#include "room/history/rebuild.h"

enum { MAX_JUMP_TICKS = 600 };
static const int64_t TICK_US = US_PER_S / TICKS_PER_S;
static const int64_t MAX_LAG_US = 100 * US_PER_MS; // a hiccup this short is made good

struct easel *easel_hold(struct sheet *sheet, const struct sheet_record *record)
{
    struct easel *easel = memory_new(1, sizeof *easel);
    easel->record = *record;
    easel->sheet = sheet;
    easel->feed = feed_create(record->id, sheet->picture_width, sheet->picture_height,
                              record->spec.kind->moves_everywhere);
    easel->tick_us = easel->checkpoint_us = clock_now_us();
    easel->recorder = recorder_create(sheet);
    easel->stale = memset(memory_new(sheet->tile_count, 1), 1, sheet->tile_count);
    return easel;
}

struct easel *easel_create(struct services *services, const struct sheet_record *record, struct error *error)
{
    struct sheet *sheet = sheet_create(services->compute, &record->spec, error);
    if (!sheet)
        return NULL;
    struct easel *easel = easel_hold(sheet, record);
    easel->fresh = easel->authorship.known = true;
    return easel;
}

bool easel_prepare(struct room_file *file, const struct sheet_record *record, struct compute *compute,
                   struct progress *progress, struct easel_prepared *prepared, struct error *error)
{
    *prepared = (struct easel_prepared){0};
    struct branch_reader branch_reader;
    struct keyframe_place keyframe = {0};
    uint32_t end = 0, last_strip = LAST_TICK;
    bool read = branch_reader_open_sheet(&branch_reader, file, record->id, error) &&
                branch_reader_read_end(&branch_reader, &end, error) &&
                branch_reader_find_keyframe(&branch_reader, end, &keyframe, error) &&
                branch_reader_find_strip(&branch_reader, end, &last_strip, error) &&
                (end == 0 || rebuild_snapshot(&branch_reader, &record->spec, end, compute, progress,
                                              &prepared->snapshot, error));
    prepared->branch = branch_reader_branch(&branch_reader);
    prepared->checkpoint_tick = keyframe.tick;
    prepared->recorded = last_strip == end && keyframe.tick == end; // or a crash has cut it short
    branch_reader_close(&branch_reader);
    return read;
}

bool easel_resume(struct easel *easel, const struct easel_prepared *prepared, bool *done, struct error *error)
{
    easel->branch = prepared->branch;
    easel->checkpoint_tick = prepared->checkpoint_tick;
    easel->fresh = easel->authorship.known = *done = prepared->snapshot.plane_count == 0;
    if (!easel->fresh && !sheet_load_part(easel->sheet, &prepared->snapshot, done, error))
        return false;
    if (*done && prepared->recorded) {
        easel_take_damage(easel);
        recorder_forget_damage(easel->recorder);
    }
    return true;
}

// After the strips that are waiting for the compressor.
static void retire_recorder(struct easel *easel, struct services *services)
{
    worker_post(services->compressor, recorder_destroy, easel->recorder);
}

void easel_replace_sheet(struct easel *easel, struct services *services, struct sheet *sheet)
{
    assert(!easel->shading && !easel->checkpointing && easel->batch.lines.size == 0);
    sheet_destroy(easel->sheet);
    retire_recorder(easel, services);
    easel->sheet = sheet;
    easel->recorder = recorder_create(sheet);
    memset(easel->stale, 1, sheet->tile_count);
    easel->awake = easel->mid_tick = false;
    easel->fresh = sheet->tick == 0;
    authorship_forget(easel);
    easel->status_changed = true;
    easel->tick_us = easel->checkpoint_us = clock_now_us();
    easel->frame_us = 0;
    easel->unsaved_work_us = INT32_MAX; // its last keyframe may be minutes back
    easel->checkpoint_tick = 0;
}

void easel_give_up_copying(const struct easel *easel, struct services *services)
{
    if (services->history.copying == easel)
        services->history.copying = NULL;
}

int easel_take_damage(struct easel *easel)
{
    uint8_t *damage = memory_new(easel->sheet->tile_count, 1);
    sheet_take_damage(easel->sheet, damage);
    int count = 0;
    for (int tile = 0; tile < easel->sheet->tile_count; tile++) {
        easel->stale[tile] |= damage[tile];
        count += damage[tile];
    }
    recorder_note_damage(easel->recorder, damage);
    free(damage);
    return count;
}

void easel_destroy(struct easel *easel, struct services *services)
{
    if (easel->shading) {
        sheet_collect(easel->sheet, true, &(struct picture){0});
        frame_destroy(easel->shading);
    }
    streamer_drop_feed(services->streamer, easel->feed);
    sheet_destroy(easel->sheet);
    retire_recorder(easel, services);
    easel_give_up_copying(easel, services);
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
    batch_record_add(&easel->batch, grammar, event);
    easel->status_changed |= easel->fresh || grammar->forms[event->op].stroke == EVENT_NO_STROKE;
    easel->mid_tick = true;
    easel->fresh = easel->unused = false;
    return true;
}

void easel_step(struct easel *easel, struct services *services, int64_t now_us)
{
    int64_t start_us = clock_now_us();
    sheet_advance(easel->sheet, easel->sheet->tick + 1);
    int64_t work_us = clock_now_us() - start_us;
    services->metrics.step_us += work_us;
    easel->unsaved_work_us += work_us;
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
