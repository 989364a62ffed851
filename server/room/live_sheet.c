#include "room/live_sheet.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "features/demo/demo.h"
#include "history/rebuild.h"

enum { MAX_JUMP_TICKS = 600 };
static const int64_t TICK_US = US_PER_S / TICKS_PER_S;
static const int64_t MAX_LAG_US = 100 * US_PER_MS; // a hiccup this short is made good

struct live_sheet *live_sheet_wrap(struct sheet *sheet, const struct sheet_record *record)
{
    struct live_sheet *live = memory_new(1, sizeof *live);
    live->record = *record;
    live->sheet = sheet;
    live->feed =
        feed_create(record->id, sheet->picture_width, sheet->picture_height, &record->spec.kind->traits);
    live->tick_us = live->keyframe_us = clock_now_us();
    live->track_writer = track_writer_create(sheet);
    live->stale = memset(memory_new(sheet->tile_count, 1), 1, sheet->tile_count);
    return live;
}

struct live_sheet *live_sheet_create(struct server *server, const struct sheet_record *record,
                                     struct error *error)
{
    struct sheet *sheet = sheet_create(server->compute, &record->spec, error);
    if (!sheet)
        return NULL;
    struct live_sheet *live = live_sheet_wrap(sheet, record);
    live->fresh = live->authorship.known = true;
    return live;
}

bool live_sheet_prepare(struct room_file *file, const struct sheet_record *record, struct compute *compute,
                        struct progress *progress, struct prepared_sheet *prepared, struct error *error)
{
    *prepared = (struct prepared_sheet){0};
    struct branch_reader branch_reader;
    struct keyframe_id keyframe = {0};
    uint32_t end = 0, last_strip = LAST_TICK;
    bool read = branch_reader_open_sheet(&branch_reader, file, record->id, error) &&
                branch_reader_read_end(&branch_reader, &end, error) &&
                branch_reader_find_keyframe(&branch_reader, end, &keyframe, error) &&
                branch_reader_find_strip(&branch_reader, end, &last_strip, error) &&
                (end == 0 || rebuild_snapshot(&branch_reader, &record->spec, end, compute, progress,
                                              &prepared->snapshot, error));
    prepared->branch = branch_reader_branch(&branch_reader);
    prepared->keyframe_tick = keyframe.tick;
    prepared->recorded = last_strip == end && keyframe.tick == end; // or a crash has cut it short
    branch_reader_close(&branch_reader);
    return read;
}

bool live_sheet_resume(struct live_sheet *live, const struct prepared_sheet *prepared, bool *done,
                       struct error *error)
{
    live->branch = prepared->branch;
    live->keyframe_tick = prepared->keyframe_tick;
    live->fresh = live->authorship.known = *done = prepared->snapshot.plane_count == 0;
    if (!live->fresh && !sheet_load_part(live->sheet, &prepared->snapshot, done, error))
        return false;
    if (*done && prepared->recorded) {
        render_take_damage(live);
        track_writer_forget_damage(live->track_writer);
    }
    return true;
}

// After the strips that are waiting for the compressor.
static void retire_track_writer(struct live_sheet *live, struct server *server)
{
    worker_post(server->compressor, track_writer_destroy, live->track_writer);
}

void live_sheet_replace_sheet(struct live_sheet *live, struct server *server, struct sheet *sheet)
{
    assert(!live->shading && !live->checkpointing && live->batch.lines.size == 0);
    sheet_destroy(live->sheet);
    retire_track_writer(live, server);
    live->sheet = sheet;
    live->track_writer = track_writer_create(sheet);
    memset(live->stale, 1, sheet->tile_count);
    live->awake = live->mid_tick = false;
    live->fresh = sheet->tick == 0;
    authorship_forget(live);
    live->status_changed = true;
    live->tick_us = live->keyframe_us = clock_now_us();
    live->frame_us = 0;
    live->unsaved_work_us = INT32_MAX; // its last keyframe may be minutes back
    live->keyframe_tick = 0;
}

void live_sheet_give_up_copying(const struct live_sheet *live, struct server *server)
{
    if (server->history.copying == live)
        server->history.copying = NULL;
}

int render_take_damage(struct live_sheet *live)
{
    uint8_t *damage = memory_new(live->sheet->tile_count, 1);
    sheet_take_damage(live->sheet, damage);
    int count = 0;
    for (int tile = 0; tile < live->sheet->tile_count; tile++) {
        live->stale[tile] |= damage[tile];
        count += damage[tile];
    }
    track_writer_note_damage(live->track_writer, damage);
    free(damage);
    return count;
}

void live_sheet_destroy(struct live_sheet *live, struct server *server)
{
    if (live->shading) {
        sheet_collect(live->sheet, true, &(struct picture){0});
        frame_destroy(live->shading);
    }
    streamer_drop_feed(server->streamer, live->feed);
    sheet_destroy(live->sheet);
    retire_track_writer(live, server);
    live_sheet_give_up_copying(live, server);
    demo_destroy(live->demo);
    buffer_free(&live->batch.lines);
    free(live->stale);
    free(live);
}

void sheet_clock_wake(struct live_sheet *live, int64_t now_us)
{
    if (live->awake)
        return;
    int64_t passed = (now_us - live->tick_us) / TICK_US;
    if (passed > 0 && !live->fresh && sheet_at_rest(live->sheet))
        sheet_advance(live->sheet, live->sheet->tick + (passed < MAX_JUMP_TICKS ? passed : MAX_JUMP_TICKS));
    live->awake = true;
    if (live->tick_us < now_us)
        live->tick_us = now_us;
}

bool live_sheet_apply(struct live_sheet *live, struct event *event, int64_t now_us, struct error *error)
{
    sheet_clock_wake(live, now_us);
    event->tick = live->sheet->tick;
    if (!sheet_apply(live->sheet, event, error))
        return false;

    const struct event_grammar *grammar = live->record.spec.kind->grammar;
    batch_record_add(&live->batch, grammar, event);
    live->status_changed |= live->fresh || grammar->forms[event->op].stroke == EVENT_NO_STROKE;
    live->mid_tick = true;
    live->fresh = live->unused = false;
    return true;
}

void sheet_clock_step(struct live_sheet *live, struct server *server, int64_t now_us)
{
    int64_t start_us = clock_now_us();
    sheet_advance(live->sheet, live->sheet->tick + 1);
    int64_t work_us = clock_now_us() - start_us;
    server->metrics.step_us += work_us;
    live->unsaved_work_us += work_us;
    server->metrics.ticks++;
    live->mid_tick = false;
    live->frame_us = 0;
    live->tick_us += TICK_US;
    if (live->tick_us < now_us - MAX_LAG_US) {
        live->tick_us = now_us - MAX_LAG_US;
        server->metrics.late_ticks++;
    }
}

void sheet_clock_finish_tick(struct live_sheet *live, struct server *server, int64_t now_us)
{
    if (live->mid_tick)
        sheet_clock_step(live, server, now_us);
}
