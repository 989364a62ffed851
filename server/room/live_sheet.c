#include "room/live_sheet.h"

#include <stdlib.h>

#include "base/memory.h"
#include "history/rebuild.h"
#include "room/autosave.h"
#include "room/render.h"
#include "room/sheet_clock.h"

struct live_sheet *live_sheet_wrap(struct sheet *sheet, const struct sheet_record *record)
{
    struct live_sheet *live = memory_new(1, sizeof *live);
    live->record = *record;
    live->sheet = sheet;
    live->feed =
        feed_create(record->id, sheet->picture_width, sheet->picture_height, &record->spec.kind->traits);
    sheet_clock_reset(live);
    autosave_init(live);
    render_init(live);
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
    autosave_resume(live, prepared->branch, prepared->keyframe_tick);
    live->fresh = live->authorship.known = *done = prepared->snapshot.plane_count == 0;
    if (!live->fresh && !sheet_load_part(live->sheet, &prepared->snapshot, done, error))
        return false;
    if (*done && prepared->recorded) {
        render_take_damage(live);
        autosave_forget_damage(live);
    }
    return true;
}

void live_sheet_replace_sheet(struct live_sheet *live, struct server *server, struct sheet *sheet)
{
    sheet_destroy(live->sheet);
    live->sheet = sheet;
    sheet_clock_reset(live);
    autosave_reset(live, server);
    render_reset(live);
    live->fresh = sheet->tick == 0;
    authorship_forget(live);
    live->status_changed = true;
}

void live_sheet_destroy(struct live_sheet *live, struct server *server)
{
    render_free(live);
    streamer_drop_feed(server->streamer, live->feed);
    sheet_destroy(live->sheet);
    autosave_free(live, server);
    if (live->event_source)
        live->event_source->destroy(live->event_source);
    free(live);
}

bool live_sheet_apply(struct live_sheet *live, struct event *event, int64_t now_us, struct error *error)
{
    sheet_clock_wake(live, now_us);
    event->tick = live->sheet->tick;
    if (!sheet_apply(live->sheet, event, error))
        return false;

    const struct event_grammar *grammar = live->record.spec.kind->grammar;
    autosave_log_event(live, event);
    live->status_changed |= live->fresh || grammar->forms[event->op].stroke == EVENT_NO_STROKE;
    sheet_clock_begin_tick(live);
    live->fresh = live->unused = false;
    return true;
}
