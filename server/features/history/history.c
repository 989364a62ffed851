#include "features/history/history.h"

#include <stdlib.h>

#include "api/route.h"
#include "base/clock.h"
#include "base/memory.h"
#include "features/export/log_export.h"
#include "features/history/authorship_scan.h"
#include "features/history/job.h"
#include "features/history/removal_estimate.h"
#include "features/history/replay.h"
#include "features/history/state.h"
#include "features/history/thumbnails.h"
#include "features/history/timelapse_queue.h"
#include "features/history/timeline.h"
#include "room/autosave.h"
#include "room/state_load.h"

enum { MAX_LOG_BYTES = 1 << 30 };             // three hours of thirty painters
static const int64_t POLL_US = 8 * US_PER_MS; // of other threads' work

static void end_replay(struct session *session, const struct client_message *message)
{
    (void)message;
    replay_end(session);
}

// clang-format off
#define INTEGER(name, ...) {name, EVENT_INTEGER, .max = UINT32_MAX, __VA_ARGS__}
#define COORDINATE(name, ...) {name, EVENT_NUMBER, .max = 1e6, .steps_per_unit = 100, __VA_ARGS__}
#define STEERING \
    INTEGER("tick", .min = 0), {"speed", EVENT_NUMBER, .min = 0.25, .max = 16, .fallback = 1}, \
    {"playing", .type = EVENT_FLAG}, {"verify", .type = EVENT_FLAG}
// clang-format on

const struct message_def HISTORY_MESSAGES[] = {
    {"timeline", ROLE_PROJECTOR, timeline_answer, .keys = {MESSAGE_ID_KEY("sheet")}},
    {"replay", ROLE_VIEWER, replay_open, .keys = {MESSAGE_ID_KEY("sheet"), STEERING}},
    {"steer", ROLE_VIEWER, replay_steer, .keys = {STEERING}},
    {"end_replay", ROLE_VIEWER, .run = end_replay},
    {"who_painted", ROLE_HOST, timeline_answer_who_painted,
     .keys = {MESSAGE_ID_KEY("sheet"), COORDINATE("x", .min = -1e6), COORDINATE("y", .min = -1e6),
              COORDINATE("radius", .fallback = 12)}},
    {"rewind", ROLE_HOST, job_rewind, .keys = {MESSAGE_ID_KEY("sheet"), INTEGER("tick", .required = true)}},
    {"remove_marks", ROLE_HOST, job_remove_marks,
     .keys = {MESSAGE_ID_KEY("sheet"), MESSAGE_ID_KEY("person"), INTEGER("since", .min = 0)}},
    {"estimate_removal", ROLE_HOST, removal_estimate_answer,
     .keys = {MESSAGE_ID_KEY("sheet"), INTEGER("since", .min = 0)}},
    {"restore", ROLE_HOST, job_restore, .keys = {MESSAGE_ID_KEY("sheet"), INTEGER("version", .min = 1)}},
    {"take_back", ROLE_HOST, job_take_back, .keys = {MESSAGE_ID_KEY("sheet")}},
    {"continue",
     ROLE_HOST,
     job_continue,
     {MESSAGE_ID_KEY("sheet"), INTEGER("tick", .required = true)},
     .name = TEXT_OPTIONAL},
    {"cancel_job", ROLE_HOST, job_cancel, .keys = {MESSAGE_ID_KEY("job")}},
    {0},
};

const struct route HISTORY_ROUTES[] = {
    {METHOD_GET, "sheets/#.jsonl", ROLE_VIEWER, .handle = export_log, .needs_sheet = true},
    {METHOD_GET, "sheets/#/track.jpg", ROLE_PROJECTOR, .handle = thumbnails_send},
    {METHOD_POST, "logs", ROLE_HOST, .handle = job_upload, MAX_LOG_BYTES},
    {0},
};

void history_open(struct room *room)
{
    room->history = memory_new(1, sizeof *room->history);
    autosave_change(room, (struct change){DROP_DRAFT, .branch.id = 0}); // those that a crash left
}

void history_close(struct room *room)
{
    tasks_stop(room);
    while (state_loads_run(room))
        ;
    jobs_run(room);
    replays_run(room);
    free(room->history);
    room->history = NULL;
}

bool history_is_busy(const struct room *room)
{
    return room->tasks || room->state_loads || room->history->jobs;
}

int64_t history_run(struct room *room)
{
    tasks_run(room);
    bool loading = state_loads_run(room);
    jobs_run(room);
    replays_run(room);
    authorship_run(room);
    return loading ? 0 : history_is_busy(room) ? clock_now_us() + POLL_US : CLOCK_NEVER;
}

void history_forget_sheet(struct room *room, struct live_sheet *live)
{
    replays_end_for_source(room, live);
    tasks_cancel(room, live->record.id);
    state_loads_forget(room, live);
    timelapse_queue_forget_sheet(room->server->timelapses, room->record.id, live->record.id);
    autosave_finish_keyframe(room, live);
}

void history_session_left(struct session *session)
{
    replay_end(session);
}
