#include "features/history/job.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "api/message_def.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "base/text.h"
#include "compute/compute.h"
#include "features/demo/demo.h"
#include "features/history/catch_up.h"
#include "features/history/replay.h"
#include "features/history/state.h"
#include "features/history/timeline.h"
#include "history/new_version.h"
#include "room/autosave.h"
#include "room/input.h"
#include "room/memory_budget.h"
#include "room/send.h"
#include "room/session_lifecycle.h"
#include "room/sheet_list.h"
#include "room/state_load.h"
#include "sheet/playback.h"

enum { MAX_JOBS = 4 }; // on a server: each simulates a sheet of its own
static const int64_t SEND_GAP_US = 250 * US_PER_MS;

struct job_kind {
    const char *what, *cause;
    new_version_fn *work;
    enum sentence unavailable_reason; // why its sheet is frozen for it; SENTENCE_NONE if it makes a new
                                      // sheet instead
};

static const struct job_kind REWIND = {"rewind", "rewind", new_version_rewind, SENTENCE_HELD_REWIND};
static const struct job_kind REMOVE_MARKS = {"remove_marks", "remove_marks", new_version_remove_marks,
                                             SENTENCE_HELD_REMOVE_MARKS};
static const struct job_kind RESTORE = {"restore", "restore", new_version_restore, SENTENCE_HELD_RESTORE};
static const struct job_kind TAKE_BACK = {"take_back", "restore", new_version_take_back,
                                          SENTENCE_HELD_TAKE_BACK};
static const struct job_kind CONTINUE = {"continue", "copy", new_version_rewind, SENTENCE_NONE};
static const struct job_kind UPLOAD = {"upload", "upload", new_version_upload, SENTENCE_NONE};

struct job {
    struct background_task task;
    const struct job_kind *kind;
    struct new_version version;
    struct catch_up catch_up; // of a removal
    uint32_t id, sheet, who;
    char name[NAME_SIZE]; // of a new sheet; may be empty
    bool task_finished;   // the task has finished. If it succeeded, the state may still be loading
    int threads;
    int64_t reserved_bytes;
    int64_t sent_us;
    struct job *next;
};

// Whether everyone on its sheet has been told that they cannot paint.
static bool pauses_painting(const struct room *room, const struct job *job)
{
    const struct live_sheet *live = room_find_sheet(room, job->sheet);
    return job->kind->unavailable_reason && live && live->unavailable_reason && !live->removal.unannounced;
}

static void send_job(const struct room *room, struct job *job, const char *state,
                     const struct error *sentence)
{
    job->sent_us = clock_now_us();
    bool removes = job->kind == &REMOVE_MARKS;
    double share = removes ? job->catch_up.progress : job->task.progress.share;
    double progress = job->task_finished && job->task.succeeded ? 1 : round(share * 1e3) / 1e3;
    bool timed = removes && !job->task_finished && job->catch_up.seconds_left >= 0;
    json_t *message =
        json_pack("{ss sI ss sI sI ss sf sb so*}", "type", "job", "job", (json_int_t)job->id, "what",
                  job->kind->what, "sheet", (json_int_t)job->sheet, "who", (json_int_t)job->who, "state",
                  state, "progress", progress, "paused", pauses_painting(room, job), "seconds",
                  timed ? json_integer((json_int_t)ceil(job->catch_up.seconds_left)) : NULL);
    sentence_attach(message, sentence);
    for (const struct session *session = room->sessions; session; session = session->next) {
        const struct person_record *person = &session->person->record;
        if (person->role != ROLE_HOST &&
            !(job->kind->unavailable_reason && session->live->record.id == job->sheet))
            continue;
        json_t *copy = json_copy(message);
        if (person->id == job->version.branch.person) // the class is not told whose marks they are
            json_object_set_new(copy, "yours", json_true());
        send_to_session(session, copy);
    }
    json_decref(message);
}

// ---- The end

static void adopt_as_version(struct room *room, struct job *job, struct live_sheet *live)
{
    replays_end_for_source(room, live);
    catch_up_list_ended_strokes(&job->catch_up, room, live, &job->version.state->open_hands);
    state_load_start(room, live, job->version.branch, job->version.state);
}

static bool adopt_as_sheet(struct room *room, struct job *job)
{
    struct new_version *version = &job->version;
    struct branch_record branch = version->branch;
    if (branch.id) { // see branch_is_version
        branch.parent = branch.id;
        branch.fork = version->state->snapshot.tick;
        branch.id = 0;
    }
    struct live_sheet *live = state_load_add_sheet(room, &version->spec, job->name[0] ? job->name : NULL,
                                                   branch, version->state, &job->task.error);
    if (!live)
        return false;
    job->sheet = version->branch.sheet = live->record.id;
    if (version->branch.id)
        autosave_change(room, (struct change){SAVE_BRANCH, .branch = version->branch});
    send_sheets(room, NULL);
    return true;
}

static void finish_work(struct room *room, struct background_task *task)
{
    struct job *job = (struct job *)task;
    struct live_sheet *frozen = job->kind->unavailable_reason ? room_find_sheet(room, job->sheet) : NULL;
    if (frozen)
        frozen->unavailable_reason = SENTENCE_NONE;
    job->task_finished = true;
    if (task->succeeded && frozen)
        adopt_as_version(room, job, frozen);
    else if (task->succeeded)
        task->succeeded = adopt_as_sheet(room, job);
    if (!task->succeeded && job->version.branch.id)
        autosave_change(room, (struct change){DROP_DRAFT, .branch = job->version.branch});
}

static void announce(struct room *room, struct job *job, struct live_sheet *live)
{
    const struct error *warning = &job->version.warning;
    if (job->task.succeeded && live && live->load_outcome == LOAD_FAILED)
        job->task.succeeded = error_set_code_of(&job->task.error, live->unavailable_reason);
    if (job->task.progress.cancelled && !job->task.succeeded)
        send_job(room, job, "cancelled", NULL);
    else if (!job->task.succeeded)
        send_job(room, job, "failed", &job->task.error);
    else
        send_job(room, job, "done", warning->text[0] ? warning : NULL);
    if (!job->task.succeeded || !live || !room->sessions)
        return;
    if (job->kind->unavailable_reason)
        timeline_send_viewers(room, live);
    for (struct session *session = room->sessions; session; session = session->next)
        if (job->kind == &CONTINUE && session->hand->record.who == job->who)
            session_watch(session, live);
}

static void destroy(struct room *room, struct job *job)
{
    room->server->history.jobs--;
    room->server->memory.reserved -= job->reserved_bytes;
    shared_snapshot_release(job->version.state);
    buffer_free(&job->version.hands);
    if (job->version.log)
        fclose(job->version.log);
    free(job);
}

void jobs_run(struct room *room)
{
    for (struct job **link = &room->history->jobs, *job; (job = *link);) {
        struct live_sheet *live = room_find_sheet(room, job->sheet);
        if (job->task_finished && !(job->task.succeeded && state_load_is_pending(room, live))) {
            *link = job->next;
            if (job->kind == &REMOVE_MARKS)
                catch_up_end(&job->catch_up, live);
            announce(room, job, live);
            destroy(room, job);
            continue;
        }
        if (job->kind == &REMOVE_MARKS && live && !job->task_finished)
            catch_up_run(&job->catch_up, room, live);
        if (clock_now_us() >= job->sent_us + SEND_GAP_US)
            send_job(room, job, "running", NULL);
        link = &job->next;
    }
}

// ---- The start

// Uses all the server's threads: someone is waiting, and their low priority protects the live sheets.
static bool work(struct background_task *task, const struct branch_reader *branch_reader, struct error *error)
{
    struct job *job = (struct job *)task;
    struct history_source source = task_source(task, branch_reader);
    struct new_version *version = &job->version;
    version->write_queue = task->write_queue;
    version->compute = compute_create(&(struct compute_options){COMPUTE_CPU, .threads = job->threads}, error);
    bool done = version->compute && job->kind->work(version, &source, error) &&
                !compute_failed(version->compute, error);
    compute_destroy(version->compute);
    return done;
}

static bool may_start(const struct room *room, const struct job_kind *kind, const struct live_sheet *live,
                      struct error *error)
{
    if (room->server->history.jobs >= MAX_JOBS)
        return error_set_code(error, TOO_MANY_JOBS);
    if (live && live->load_outcome == LOAD_FAILED)
        return error_set_code_of(error, live->unavailable_reason);
    if (live && (live->loading || (kind->unavailable_reason && live->unavailable_reason)))
        return error_set_code(error, WAIT_FOR_SHEET, SENTENCE_OF(live->unavailable_reason));
    if (live && kind->unavailable_reason && live->removal.person)
        return error_set_code(error, WAIT_FOR_SHEET, SENTENCE(HELD_REMOVE_MARKS));
    if (kind == &CONTINUE && !room_can_run_another_sheet(room, error))
        return false;
    return kind->unavailable_reason ||
           room_has_space(room, live ? live->record.spec : (struct sheet_spec){0}, 1, error);
}

static void freeze(struct room *room, struct live_sheet *live, enum sentence reason)
{
    demo_stop(room, live);
    input_end_strokes_on(room, live);
    live->unavailable_reason = reason;
}

// The task runs no sooner than the next history_run, so the caller may still fill in the job's `version`.
static struct job *start(struct room *room, const struct job_kind *kind, struct live_sheet *live,
                         uint32_t who, uint32_t person, const char *name, int64_t bytes)
{
    struct job *job = memory_new(1, sizeof *job);
    *job = (struct job){{work, finish_work, .long_running = true},
                        kind,
                        {.state = shared_snapshot_create()},
                        .id = ++room->history->last_job,
                        .who = who,
                        .threads = room->server->options.threads,
                        .reserved_bytes = bytes,
                        .next = room->history->jobs};
    snprintf(job->name, sizeof job->name, "%s", name ? name : "");
    snprintf(job->version.branch.cause, sizeof job->version.branch.cause, "%s", kind->cause);
    if (live) {
        job->sheet = live->record.id;
        job->version.spec = live->record.spec;
        if (!sheet_model_is_supported(&live->record.spec))
            error_set_code(&job->version.warning, SHEET_MODEL_OLDER);
        job->version.branch.person = person;
        if (kind == &REMOVE_MARKS)
            catch_up_start(&job->catch_up, room, live, person, &job->version.growing_log);
        else if (kind->unavailable_reason)
            freeze(room, live, kind->unavailable_reason);
    }
    room->history->jobs = job;
    room->server->history.jobs++;
    room->server->memory.reserved += bytes;
    task_start(room, live, &job->task);
    send_job(room, job, "running", NULL);
    return job;
}

// NULL if the host has been told why not.
static struct new_version *start_for_message(struct session *host, const struct client_message *message,
                                             const struct job_kind *kind)
{
    struct live_sheet *live = replay_source_named(host, message);
    struct error error;
    if (!live)
        return NULL;
    int64_t bytes = memory_for_job(&live->record.spec);
    uint32_t person = kind == &REMOVE_MARKS ? message_integer(message, "person") : 0;
    if (may_start(host->room, kind, live, &error) && memory_allows_work(host->room, bytes, &error))
        return &start(host->room, kind, live, host->hand->record.who, person, message->name, bytes)->version;
    send_refusal(host, "limit", &error, 0);
    return NULL;
}

void job_rewind(struct session *host, const struct client_message *message)
{
    struct new_version *version = start_for_message(host, message, &REWIND);
    if (version)
        version->tick = message_integer(message, "tick");
}

void job_continue(struct session *host, const struct client_message *message)
{
    struct new_version *version = start_for_message(host, message, &CONTINUE);
    if (version)
        version->tick = message_integer(message, "tick");
}

void job_restore(struct session *host, const struct client_message *message)
{
    struct new_version *version = start_for_message(host, message, &RESTORE);
    if (version)
        version->earlier_version = message_integer(message, "version");
}

void job_take_back(struct session *host, const struct client_message *message)
{
    start_for_message(host, message, &TAKE_BACK);
}

void job_remove_marks(struct session *host, const struct client_message *message)
{
    struct new_version *version = start_for_message(host, message, &REMOVE_MARKS);
    if (!version)
        return;
    version->tick = message_integer(message, "since");
    for (const struct hand *hand = host->room->hands; hand; hand = hand->next)
        if (hand->record.person == version->branch.person)
            buffer_append(&version->hands, &hand->record.who, sizeof hand->record.who);
}

void job_cancel(struct session *host, const struct client_message *message)
{
    for (struct job *job = host->room->history->jobs; job; job = job->next)
        if (job->id == message_integer(message, "job") && !job->task_finished)
            job->task.progress.cancelled = true;
}

// 0 if the log has no valid header, which the job then reports.
static int64_t memory_for_upload(FILE *log)
{
    struct playback *playback = memory_new(1, sizeof *playback);
    playback->reader.file = log;
    struct sheet_spec spec;
    bool valid = playback_read_spec(playback, &spec, &(struct error){0});
    free(playback);
    rewind(log);
    return valid ? memory_for_job(&spec) : 0;
}

void job_upload(struct room *room, struct http_request *request)
{
    struct error error;
    if (!may_start(room, &UPLOAD, NULL, &error)) {
        http_refuse(request, 409, &error);
        return;
    }
    int64_t bytes = memory_for_upload(request->body);
    if (!memory_allows_work(room, bytes, &error)) {
        http_refuse(request, 503, &error);
        return;
    }
    const char *given_name = http_request_query(request, "name");
    char name[NAME_SIZE];
    text_shorten(given_name ? given_name : "", NAME_MAX_CHARACTERS, name);
    struct job *job = start(room, &UPLOAD, NULL, 0, 0, name, bytes);
    job->version.log = request->body;
    request->body = NULL;
    http_respond(request, http_json_response(202, json_pack("{sI}", "job", (json_int_t)job->id)));
}
