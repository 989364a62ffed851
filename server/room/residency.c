#include "room/residency.h"

#include <malloc.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/autosave.h"
#include "room/inbox.h"
#include "room/memory_budget.h"
#include "room/send.h"
#include "room/sheet_list.h"
#include "room/sheet_reload.h"
#include "room/stored_thumbnail.h"

enum { MAX_RELOADS = 2 }; // at once in a room, since each holds a snapshot as well as its sheet
enum { MAX_VIEWED = 2 };  // idle sheets that were loaded only to be looked at, past which they leave at once
static const int64_t POLL_US = 20 * US_PER_MS, RETRY_US = US_PER_S;
static const int64_t PATIENCE_US = 3 * US_PER_S; // with a shortage, before requests are refused

bool residency_may_unload(const struct room_record *room, const struct sheet_record *sheet)
{
    return !sheet->spec.kind->traits.pauses_unwatched && sheet->id != room->rules[RULE_CLASS_SHEET] &&
           sheet->id != room->rules[RULE_OWN_PATTERN];
}

// ---- What is in use

static void want(const struct room *room, uint32_t sheet)
{
    struct live_sheet *live = room_find_stored_sheet(room, sheet);
    if (live)
        live->residency.wanted = true;
}

static bool is_loaded(struct room *room, struct background_task *task)
{
    struct live_sheet *live = room_find_stored_sheet(room, task->sheet.id);
    live->residency.wanted = true;
    if (live->residency.refusal) {
        error_set_code_of(&task->error, live->residency.refusal);
        task->returned = true;
    }
    return !live->unloaded && (!live->loading || live->load_outcome == LOAD_FAILED);
}

void residency_await(struct room *room, struct live_sheet *live, struct background_task *task,
                     void (*finish)(struct room *room, struct background_task *task))
{
    *task = (struct background_task){NULL, finish, is_loaded, .long_running = true, .sheet = live->record};
    task_start(room, NULL, task);
}

static void mark_wanted(struct room *room)
{
    for (const struct session *session = room->sessions; session; session = session->next)
        session->live->residency.wanted = true;
    for (const struct live_sheet *replay = room->replay_sheets; replay; replay = replay->next)
        want(room, replay->source.sheet.id);
    inboxes_want_sheets(room);
}

static bool is_idle(const struct room *room, const struct live_sheet *live)
{
    return !live->residency.wanted && !live->clock.awake && !live->event_source &&
           !live->unavailable_reason && live->load_outcome == LOAD_NORMAL &&
           residency_may_unload(&room->record, &live->record);
}

static bool has_task_or_stroke(const struct room *room, const struct live_sheet *live)
{
    for (const struct background_task *task = room->tasks; task; task = task->next)
        if (task->sheet.id == live->record.id)
            return true;
    for (const struct hand *hand = room->hands; hand; hand = hand->next)
        if (hand->record.stroke_sheet == live->record.id)
            return true;
    return false;
}

// ---- Checking the file. A keyframe that cannot be written is dropped, so having submitted one proves
// nothing.

struct keyframe_check {
    struct background_task task;
    bool conclusive; // no keyframe was on its way to the file
    struct stored_sheet stored;
};

static bool is_stored(const struct live_sheet *live)
{
    if (live->fresh)
        return live->sheet->tick == 0;
    return live->residency.stored_branch == live->autosave.branch &&
           live->residency.stored_tick == live->sheet->tick;
}

static bool locate(struct background_task *task, const struct branch_reader *branch_reader,
                   struct error *error)
{
    return stored_sheet_locate(branch_reader->file, task->sheet.id, &((struct keyframe_check *)task)->stored,
                               error);
}

static void finish_check(struct room *room, struct background_task *task)
{
    struct keyframe_check *check = (struct keyframe_check *)task;
    struct live_sheet *live = room_find_stored_sheet(room, task->sheet.id);
    room->checks_keyframe = false;
    if (live && task->succeeded && check->stored.is_complete) {
        live->residency.stored_branch = check->stored.branch;
        live->residency.stored_tick = check->stored.end;
    }
    if (live && !is_stored(live)) {
        live->residency.retry_us = clock_now_us() + (check->conclusive ? RETRY_US : RETRY_US / 10);
        if (task->succeeded && check->conclusive && task->tick == live->autosave.keyframe_tick)
            autosave_repeat_keyframe(live);
    }
    free(check);
}

static void start_check(struct room *room, struct live_sheet *live)
{
    struct keyframe_check *check = memory_new(1, sizeof *check);
    check->task = (struct background_task){locate, finish_check, .long_running = true};
    // In this order, since the compressor submits a keyframe before it stops counting the copy.
    check->conclusive = room->server->copied_bytes == 0 && !write_queue_is_backed_up(room->write_queue);
    room->checks_keyframe = true;
    task_start(room, live, &check->task);
}

// ---- Unloading

static void trim_heap(void *nothing)
{
    (void)nothing;
    malloc_trim(0);
}

// Takes the next step towards unloading an idle sheet. Returns when to call again.
static int64_t unload(struct room *room, struct live_sheet *live, int64_t now_us)
{
    if (now_us < live->residency.retry_us)
        return live->residency.retry_us;
    if (live->fresh && !is_stored(live)) // it has run without an event, and so gets no keyframe
        return CLOCK_NEVER;
    bool failing = write_queue_is_failing(room->write_queue);
    bool track_is_current = track_writer_is_current(live->autosave.track_writer);
    bool track_is_paused = failing || write_queue_space(room->write_queue) == SPACE_FULL;
    if (autosave_hasten_keyframe(live) || live->render.shading || live->sheet->saving ||
        !(track_is_current || track_is_paused) || has_task_or_stroke(room, live))
        return now_us + POLL_US;
    if (!is_stored(live)) {
        if (!room->checks_keyframe && !failing)
            start_check(room, live);
        return now_us + POLL_US;
    }
    live->residency.track_is_current = track_is_current;
    live->residency.has_thumbnail = false;
    live_sheet_unload(live, room->server);
    worker_post(room->server->loader_thread, trim_heap, NULL);
    return now_us;
}

// ---- A round

struct survey {
    struct live_sheet *reloading[MAX_RELOADS];
    int reloads, viewed;
    struct live_sheet *waiting;       // the first that is wanted, and not yet being loaded
    struct live_sheet *oldest_viewed; // of the idle ones
    struct live_sheet *unpictured;    // the newest that an overview lacks
    bool has_unloaded;                // in this round, which has time for only one
    int64_t due_us;
};

static void refuse_loading(const struct room *room, struct live_sheet *live)
{
    live->residency.refusal = room->shortage;
    for (const struct session *session = room->sessions; session; session = session->next)
        if (session->live == live)
            send_refusal(session, "limit", SENTENCE_OF(room->shortage), 0);
}

static void survey_unloaded(const struct room *room, struct live_sheet *live, struct survey *survey,
                            int64_t now_us)
{
    const struct residency *residency = &live->residency;
    bool needed = residency->wanted || !residency_may_unload(&room->record, &live->record);
    if (!needed)
        live->residency.refusal = SENTENCE_NONE;
    else if (room->shortage && now_us >= room->shortage_us + PATIENCE_US && !residency->reload &&
             !residency->refusal)
        refuse_loading(room, live);

    if (residency->reload)
        survey->reloading[survey->reloads++] = live;
    else if (needed && now_us < residency->retry_us)
        survey->due_us = clock_earlier(survey->due_us, residency->retry_us);
    else if (needed && !survey->waiting)
        survey->waiting = live;
    else if (live->render.in_overview && !residency->has_thumbnail)
        survey->unpictured = live;
}

static void try_unloading(struct room *room, struct live_sheet *live, struct survey *survey, int64_t now_us)
{
    if (survey->has_unloaded)
        return;
    survey->due_us = clock_earlier(survey->due_us, unload(room, live, now_us));
    survey->has_unloaded = live->unloaded;
}

static void survey_loaded(struct room *room, struct live_sheet *live, struct survey *survey, int64_t now_us)
{
    struct residency *residency = &live->residency;
    residency->only_viewed &= !live->clock.awake;
    if (!is_idle(room, live)) {
        residency->used_us = CLOCK_NEVER;
        return;
    }
    residency->used_us = clock_earlier(residency->used_us, now_us);
    bool hurried = room->shortage || room->server->memory.refused_us > residency->used_us;
    int64_t leave_us = residency->used_us + (hurried ? 0 : room->server->options.sheet_idle_s * US_PER_S);
    if (now_us >= leave_us) {
        try_unloading(room, live, survey, now_us);
        return;
    }
    survey->due_us = clock_earlier(survey->due_us, leave_us);
    if (!residency->only_viewed)
        return;
    survey->viewed++;
    if (!survey->oldest_viewed || residency->used_us < survey->oldest_viewed->residency.used_us)
        survey->oldest_viewed = live;
}

static enum sentence find_shortage(struct room *room, const struct live_sheet *live)
{
    if (!room_can_load(room, live->record.spec))
        return SENTENCE_SERVER_BUSY;
    struct memory_forecast forecast = memory_budget_forecast(&room->server->memory);
    if (memory_allows_loading(&forecast, &live->record.spec, &(struct error){0}))
        return SENTENCE_NONE;
    if (room->shortage != SENTENCE_NO_MEMORY)
        memory_record_refusal(room);
    return SENTENCE_NO_MEMORY;
}

int64_t residency_run(struct room *room)
{
    int64_t now_us = clock_now_us();
    struct survey survey = {.due_us = CLOCK_NEVER};
    mark_wanted(room);
    for (struct live_sheet *live = room->live_sheets; live; live = live->next) {
        if (live->unloaded)
            survey_unloaded(room, live, &survey, now_us);
        else
            survey_loaded(room, live, &survey, now_us);
        live->residency.wanted = false;
    }
    if (survey.viewed > MAX_VIEWED)
        try_unloading(room, survey.oldest_viewed, &survey, now_us);
    if (survey.unpictured && stored_thumbnail_start(room, survey.unpictured))
        survey.due_us = now_us;

    if (!room->shortage)
        room->shortage_us = now_us;
    bool may_start = survey.waiting && survey.reloads < MAX_RELOADS;
    room->shortage = may_start ? find_shortage(room, survey.waiting) : SENTENCE_NONE;
    if (room->shortage) {
        survey.due_us = clock_earlier(survey.due_us, now_us + POLL_US);
    } else if (may_start) {
        survey.waiting->residency.refusal = SENTENCE_NONE;
        sheet_reload_start(room, survey.waiting);
        survey.due_us = now_us;
    }
    for (int i = 0; i < survey.reloads; i++)
        if (sheet_reload_continue(room, survey.reloading[i]))
            return now_us;
    return survey.due_us;
}
