#include "room/live_sheet.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "room/autosave.h"
#include "room/render.h"
#include "room/sheet_clock.h"
#include "room/sheet_stub.h"

static struct live_sheet *wrap(struct sheet *sheet, const struct sheet_record *record)
{
    struct live_sheet *live = memory_new(1, sizeof *live);
    live->record = *record;
    live->sheet = sheet;
    live->feed =
        feed_create(record->id, sheet->picture_width, sheet->picture_height, &record->spec.kind->traits);
    sheet_clock_reset(live);
    render_init(live);
    live->residency.used_us = CLOCK_NEVER;
    return live;
}

struct live_sheet *live_sheet_wrap(struct sheet *sheet, const struct sheet_record *record)
{
    struct live_sheet *live = wrap(sheet, record);
    autosave_init(live);
    return live;
}

struct live_sheet *live_sheet_create_unloaded(struct server *server, const struct sheet_record *record,
                                              const struct stored_sheet *stored)
{
    struct live_sheet *live =
        wrap(sheet_stub_create(server->compute, &record->spec, stored->end, NULL), record);
    autosave_resume(live, stored->branch, stored->keyframe_tick);
    live->fresh = live->authorship.known = stored->end == 0;
    live->unloaded = true;
    live->residency.track_is_current = stored->track_is_current;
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

void live_sheet_fail(struct live_sheet *live, uint32_t end, const struct error *why)
{
    log_error("sheet.unloadable", "sheet %u is left as it is: %s", live->record.id, why->text);
    live->load_outcome = LOAD_FAILED;
    live->loading = true;
    live->unavailable_reason = SENTENCE_HELD_UNLOADABLE;
    live->fresh = false;
    live->source = (struct stored_source){live->record, live->autosave.branch, end};
}

bool live_sheet_resume(struct live_sheet *live, const struct stored_sheet *stored, bool *done,
                       struct error *error)
{
    autosave_resume(live, stored->branch, stored->keyframe_tick);
    live->fresh = live->authorship.known = *done = stored->snapshot.plane_count == 0;
    live->load_outcome = stored->outcome;
    if (stored->outcome == LOAD_FAILED) {
        live_sheet_fail(live, stored->end, &stored->failure);
        return true;
    }
    if (stored->outcome == LOAD_RESIMULATED)
        log_warning("sheet.resimulated",
                    "sheet %u was made with model %d, and model %d has simulated it from tick %u",
                    live->record.id, live->record.spec.model, sheet_oldest_model(live->record.spec.kind),
                    stored->keyframe_tick);
    if (!live->fresh && !sheet_load_part(live->sheet, &stored->snapshot, done, error))
        return false;
    if (*done && stored->track_is_current) {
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

void live_sheet_unload(struct live_sheet *live, struct server *server)
{
    struct sheet *sheet = live->sheet;
    live->sheet = sheet_stub_create(server->compute, &live->record.spec, sheet->tick, sheet_describe(sheet));
    live->unloaded = true;
    live->may_have_brushes = false;
    sheet_destroy(sheet);
    autosave_free(live, server);
    streamer_release_feed(server->streamer, live->feed);
}

void live_sheet_restore(struct live_sheet *live, struct sheet *sheet, bool track_is_current)
{
    sheet_destroy(live->sheet);
    live->sheet = sheet;
    live->unloaded = false;
    live->status_changed = true;
    autosave_init(live);
    render_reset(live);
    if (track_is_current) {
        render_take_damage(live);
        autosave_forget_damage(live);
    }
}

void live_sheet_destroy(struct live_sheet *live, struct server *server)
{
    render_free(live);
    streamer_drop_feed(server->streamer, live->feed);
    sheet_destroy(live->sheet);
    autosave_free(live, server);
    work_record_free(&live->work);
    if (live->event_source)
        live->event_source->destroy(live->event_source);
    free(live);
}

static int description_version(const struct sheet *sheet)
{
    const struct sheet_kind *kind = sheet->spec.kind;
    return kind->description_version ? kind->description_version(sheet->state) : 0;
}

bool live_sheet_apply(struct live_sheet *live, struct event *event, int64_t now_us, struct error *error)
{
    if (live->load_outcome == LOAD_FAILED)
        return error_set_code_of(error, live->unavailable_reason);
    if (live->unloaded)
        return error_set_code(error, SHEET_NOT_READY);
    if (live->sheet->mid_step) // its room is closing
        sheet_advance(live->sheet, live->sheet->tick + 1);
    sheet_clock_wake(live, now_us);
    event->tick = live->sheet->tick;
    int described = description_version(live->sheet);
    int64_t start_us = clock_now_us();
    if (!sheet_apply(live->sheet, event, error))
        return false;
    work_record_add(&live->work, event->tick, clock_now_us() - start_us);

    const struct event_grammar *grammar = live->record.spec.kind->grammar;
    autosave_log_event(live, event);
    live->status_changed |= live->fresh || grammar->forms[event->op].stroke == EVENT_NO_STROKE ||
                            described != description_version(live->sheet);
    sheet_clock_begin_tick(live);
    live->fresh = live->unused = false;
    return true;
}
