#include "features/history/authorship_scan.h"

#include <stdlib.h>

#include "base/memory.h"
#include "history/log_scan.h"
#include "room/background_task.h"

struct inquiry {
    struct background_task task;
    struct log_scan scan;
    uint32_t imported_until;
};

static bool read_traces(struct background_task *task, const struct branch_reader *branch_reader,
                        struct error *error)
{
    struct inquiry *inquiry = (struct inquiry *)task;
    inquiry->imported_until = branch_reader->imported_until;
    inquiry->scan = (struct log_scan){&task->sheet.spec, .until = task->tick};
    return log_scan_run(&inquiry->scan, branch_reader, &task->progress, error);
}

// A log that cannot be read may hold anyone's work, and an uploaded one is somebody else's.
static void take_answer(const struct room *room, struct live_sheet *live, const struct inquiry *inquiry)
{
    const struct tally *tally = &inquiry->scan.tally;
    struct authorship *authorship = &live->authorship;
    authorship->several |= !inquiry->task.succeeded;
    for (const struct trace *trace = tally->traces; trace && !authorship->several; trace = trace->next) {
        if (trace->marks == 0 && !trace->open)
            continue;
        const struct hand *hand = room->hands;
        while (hand && hand->record.who != trace->who)
            hand = hand->next;
        if (hand && (trace->marks == 0 || trace->first >= inquiry->imported_until))
            authorship_add_painter(live, hand->record.person);
        else
            authorship->several = true;
    }
    authorship->clearer = tally->clear.stands ? tally->clear.who : 0;
    authorship->known = live->status_changed = true;
}

static void finish(struct room *room, struct background_task *task)
{
    struct inquiry *inquiry = (struct inquiry *)task;
    struct live_sheet *live = room_find_sheet(room, task->sheet.id);
    if (live && !live->authorship.outdated)
        take_answer(room, live, inquiry);
    if (live)
        live->authorship.asking = false;
    log_scan_free(&inquiry->scan);
    free(inquiry);
}

static void ask(struct room *room, struct live_sheet *live)
{
    live->authorship = (struct authorship){.clearer = live->authorship.clearer, .asking = true};
    // A background task that is turned away never learns its sheet.
    struct inquiry inquiry = {.task = {read_traces, finish, .lenient = true, .sheet = live->record}};
    task_start(room, live, memory_copy(&inquiry, sizeof inquiry));
}

void authorship_run(struct room *room)
{
    for (const struct session *session = room->sessions; session; session = session->next) {
        struct live_sheet *live = session->live;
        enum role role = session->person->record.role;
        bool matters = (role == ROLE_VIEWER || role == ROLE_PAINTER) && !live->record.owner;
        bool unknown = !live->authorship.known && !live->authorship.asking;
        if (matters && unknown && !live->is_replay && !live->loading && authorship_matters(live))
            ask(room, live);
    }
}
