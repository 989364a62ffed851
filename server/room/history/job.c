#include "room/history/job.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "compute/compute.h"
#include "room/class/sheets.h"
#include "room/demo.h"
#include "room/history/replay.h"
#include "room/history/revision.h"
#include "room/history/state.h"
#include "room/history/timeline.h"
#include "room/keep.h"
#include "room/member.h"
#include "room/paint.h"
#include "room/tell.h"
#include "room/verb.h"

enum { MAX_JOBS = 4 }; // on a server: each simulates a sheet of its own
static const int64_t TELL_GAP_US = 250 * US_PER_MS;

struct job_kind {
    const char *what, *cause;
    revision_fn *work;
    const char *holds; // why its sheet is frozen meanwhile; NULL if it makes a new sheet instead
};

static const struct job_kind REWIND = {"rewind", "rewind", revision_rewind,
                                       "The host is rewinding this sheet."};
static const struct job_kind REMOVE_MARKS = {"remove_marks", "remove_marks", revision_remove_marks,
                                             "The host is removing some marks from this sheet."};
static const struct job_kind RESTORE = {"restore", "restore", revision_restore,
                                        "The host is bringing back an earlier version of this sheet."};
static const struct job_kind TAKE_BACK = {"take_back", "restore", revision_take_back,
                                          "The host is taking back the last change to this sheet."};
static const struct job_kind CONTINUE = {"continue", "copy", revision_rewind, NULL};
static const struct job_kind UPLOAD = {"upload", "upload", revision_upload, NULL};

struct job {
    struct chore chore;
    const struct job_kind *kind;
    struct revision revision;
    uint32_t id, sheet, who;
    char name[NAME_SIZE]; // of a new sheet; may be empty
    bool worked;          // the chore is over. If it succeeded, the state may still be arriving
    int threads;
    int64_t told_us;
    struct job *next;
};

static void tell_job(const struct room *room, struct job *job, const char *state, const char *text)
{
    job->told_us = clock_now_us();
    double progress = job->worked && job->chore.succeeded ? 1 : round(job->chore.progress.share * 1e3) / 1e3;
    json_t *message = json_pack("{ss sI ss sI sI ss sf ss*}", "type", "job", "job", (json_int_t)job->id,
                                "what", job->kind->what, "sheet", (json_int_t)job->sheet, "who",
                                (json_int_t)job->who, "state", state, "progress", progress, "text", text);
    for (const struct member *member = room->members; member; member = member->next) {
        const struct person_record *person = &member->person->record;
        if (person->role != ROLE_HOST && !(job->kind->holds && member->easel->record.id == job->sheet))
            continue;
        json_t *copy = json_copy(message);
        if (person->id == job->revision.branch.person) // the class is not told whose marks they are
            json_object_set_new(copy, "yours", json_true());
        tell_member(member, copy);
    }
    json_decref(message);
}

// ---- The end

static void adopt_as_version(struct room *room, struct job *job, struct easel *easel)
{
    replays_end_of(room, easel);
    arrival_start(room, easel, job->revision.branch, job->revision.moment);
}

static bool adopt_as_sheet(struct room *room, struct job *job)
{
    struct revision *revision = &job->revision;
    struct branch_record branch = revision->branch;
    if (branch.id) { // see revision_is_version
        branch.parent = branch.id;
        branch.fork = revision->moment->snapshot.tick;
        branch.id = 0;
    }
    struct easel *easel = arrival_add_sheet(room, &revision->spec, job->name[0] ? job->name : NULL, branch,
                                            revision->moment, &job->chore.error);
    if (!easel)
        return false;
    job->sheet = revision->branch.sheet = easel->record.id;
    if (revision->branch.id)
        keep_change(room, (struct change){SAVE_BRANCH, .branch = revision->branch});
    tell_sheets(room, NULL);
    return true;
}

static void finish_work(struct room *room, struct chore *chore)
{
    struct job *job = (struct job *)chore;
    struct easel *frozen = job->kind->holds ? room_find_easel(room, job->sheet) : NULL;
    if (frozen)
        frozen->held = NULL;
    job->worked = true;
    if (chore->succeeded && frozen)
        adopt_as_version(room, job, frozen);
    else if (chore->succeeded)
        chore->succeeded = adopt_as_sheet(room, job);
    if (!chore->succeeded && job->revision.branch.id)
        keep_change(room, (struct change){DROP_DRAFT, .branch = job->revision.branch});
}

static void announce(struct room *room, struct job *job, struct easel *easel)
{
    const char *warning = job->revision.warning.text;
    if (job->chore.progress.cancelled && !job->chore.succeeded)
        tell_job(room, job, "cancelled", NULL);
    else if (!job->chore.succeeded)
        tell_job(room, job, "failed", job->chore.error.text);
    else
        tell_job(room, job, "done", warning[0] ? warning : NULL);
    if (!job->chore.succeeded || !easel || !room->members)
        return;
    if (job->kind->holds)
        timeline_tell_viewers(room, easel);
    for (struct member *member = room->members; member; member = member->next)
        if (job->kind == &CONTINUE && member->hand->record.who == job->who)
            member_watch(member, easel);
}

static void destroy(struct room *room, struct job *job)
{
    room->services->history.jobs--;
    moment_release(job->revision.moment);
    buffer_free(&job->revision.hands);
    if (job->revision.log)
        fclose(job->revision.log);
    free(job);
}

void jobs_run(struct room *room)
{
    for (struct job **link = &room->history->jobs, *job; (job = *link);) {
        struct easel *easel = room_find_easel(room, job->sheet);
        if (job->worked && !(job->chore.succeeded && arrivals_await(room, easel))) {
            *link = job->next;
            announce(room, job, easel);
            destroy(room, job);
            continue;
        }
        if (clock_now_us() >= job->told_us + TELL_GAP_US)
            tell_job(room, job, "running", NULL);
        link = &job->next;
    }
}

// ---- The start

// With all the server's threads: someone is waiting, and their low priority protects the live sheets.
static bool work(struct chore *chore, const struct branch_reader *branch_reader, struct error *error)
{
    struct job *job = (struct job *)chore;
    struct compute *compute =
        compute_create(&(struct compute_options){COMPUTE_CPU, .threads = job->threads}, error);
    bool done = compute && job->kind->work(&job->revision, chore, branch_reader, compute, error) &&
                !compute_failed(compute, error);
    compute_destroy(compute);
    return done;
}

static bool may_start(const struct room *room, const struct job_kind *kind, const struct easel *easel,
                      struct error *error)
{
    if (room->services->history.jobs >= MAX_JOBS)
        return error_set(error, "The server is busy with other sheets. Try again in a moment.");
    if (easel && (easel->arriving || (kind->holds && easel->held)))
        return error_set(error, "%s Wait until that is over.", easel->held);
    if (kind == &CONTINUE && !sheets_are_welcome(room, error))
        return false;
    return kind->holds || room_has_space(room, easel ? easel->record.spec : (struct sheet_spec){0}, 1, error);
}

static void freeze(struct room *room, struct easel *easel, const char *reason)
{
    demo_stop(room, easel);
    for (struct hand *hand = room->hands; hand; hand = hand->next)
        if (hand->record.stroke_sheet == easel->record.id)
            paint_lift(room, hand);
    easel->held = reason;
}

// Its chore runs no sooner than the next history_run, so the caller may still fill in what is asked.
static struct job *start(struct room *room, const struct job_kind *kind, struct easel *easel, uint32_t who,
                         const char *name)
{
    struct job *job = memory_new(1, sizeof *job);
    *job = (struct job){
        {work, finish_work, .lasting = true}, kind,       {.moment = moment_create()},
        .id = ++room->history->last_job,      .who = who, .threads = room->services->policy.threads,
        .next = room->history->jobs};
    snprintf(job->name, sizeof job->name, "%s", name ? name : "");
    snprintf(job->revision.branch.cause, sizeof job->revision.branch.cause, "%s", kind->cause);
    if (easel) {
        job->sheet = easel->record.id;
        job->revision.spec = easel->record.spec;
        if (easel->record.spec.model < easel->record.spec.kind->model)
            error_set(&job->revision.warning,
                      "An earlier inkpond made this sheet, so it may now look a little different.");
        if (kind->holds)
            freeze(room, easel, kind->holds);
    }
    room->history->jobs = job;
    room->services->history.jobs++;
    chore_send(room, easel, &job->chore);
    tell_job(room, job, "running", NULL);
    return job;
}

// NULL if the host has been told why not.
static struct revision *ask(struct member *host, const struct request *request, const struct job_kind *kind)
{
    struct easel *easel = replay_source_named(host, request);
    struct error error;
    if (!easel)
        return NULL;
    if (may_start(host->room, kind, easel, &error))
        return &start(host->room, kind, easel, host->hand->record.who, request->name)->revision;
    tell_refusal(host, "limit", error.text, 0);
    return NULL;
}

void job_rewind(struct member *host, const struct request *request)
{
    struct revision *revision = ask(host, request, &REWIND);
    if (revision)
        revision->tick = verb_integer(request, "tick");
}

void job_continue(struct member *host, const struct request *request)
{
    struct revision *revision = ask(host, request, &CONTINUE);
    if (revision)
        revision->tick = verb_integer(request, "tick");
}

void job_restore(struct member *host, const struct request *request)
{
    struct revision *revision = ask(host, request, &RESTORE);
    if (revision)
        revision->version = verb_integer(request, "version");
}

void job_take_back(struct member *host, const struct request *request)
{
    ask(host, request, &TAKE_BACK);
}

void job_remove_marks(struct member *host, const struct request *request)
{
    struct revision *revision = ask(host, request, &REMOVE_MARKS);
    if (!revision)
        return;
    revision->tick = verb_integer(request, "since");
    revision->branch.person = verb_integer(request, "person");
    for (const struct hand *hand = host->room->hands; hand; hand = hand->next)
        if (hand->record.person == revision->branch.person)
            buffer_append(&revision->hands, &hand->record.who, sizeof hand->record.who);
}

void job_cancel(struct member *host, const struct request *request)
{
    for (struct job *job = host->room->history->jobs; job; job = job->next)
        if (job->id == verb_integer(request, "job") && !job->worked)
            job->chore.progress.cancelled = true;
}

void job_upload(struct room *room, struct call *call)
{
    struct error error;
    if (!may_start(room, &UPLOAD, NULL, &error)) {
        call_refuse(call, 409, "%s", error.text);
        return;
    }
    const char *asked = call_query(call, "name");
    char name[NAME_SIZE];
    text_shorten(asked ? asked : "", NAME_MAX_CHARACTERS, name);
    struct job *job = start(room, &UPLOAD, NULL, 0, name);
    job->revision.log = call->body;
    call->body = NULL;
    call_answer(call, answer_of_json(202, json_pack("{sI}", "job", (json_int_t)job->id)));
}
