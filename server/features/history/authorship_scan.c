#include "features/history/authorship_scan.h"

#include <stdlib.h>

#include "base/memory.h"
#include "history/log_scan.h"
#include "room/background_task.h"

struct authorship_scan {
    struct background_task task;
    struct log_scan scan;
    uint32_t imported_until;
};

static bool scan_log(struct background_task *task, const struct branch_reader *branch_reader,
                     struct error *error)
{
    struct authorship_scan *work = (struct authorship_scan *)task;
    work->imported_until = branch_reader->imported_until;
    work->scan = (struct log_scan){&task->sheet.spec, .until = task->tick};
    return log_scan_run(&work->scan, branch_reader, &task->progress, error);
}

// A log that cannot be read may hold anyone's work, and an uploaded one is somebody else's.
static void apply_scan(const struct room *room, struct live_sheet *live, const struct authorship_scan *work)
{
    const struct tally *tally = &work->scan.tally;
    struct authorship *authorship = &live->authorship;
    authorship->several |= !work->task.succeeded;
    for (const struct hand_tally *totals = tally->hands; totals && !authorship->several;
         totals = totals->next) {
        if (totals->marks == 0 && !totals->open)
            continue;
        const struct hand *hand = room->hands;
        while (hand && hand->record.who != totals->who)
            hand = hand->next;
        if (hand && (totals->marks == 0 || totals->first >= work->imported_until))
            authorship_add_painter(live, hand->record.person);
        else
            authorship->several = true;
    }
    authorship->clearer = tally->clear.undoable ? tally->clear.who : 0;
    authorship->known = live->status_changed = true;
}

static void finish(struct room *room, struct background_task *task)
{
    struct authorship_scan *work = (struct authorship_scan *)task;
    struct live_sheet *live = room_find_sheet(room, task->sheet.id);
    if (live && !live->authorship.outdated)
        apply_scan(room, live, work);
    if (live)
        live->authorship.asking = false;
    log_scan_free(&work->scan);
    free(work);
}

static void start_scan(struct room *room, struct live_sheet *live)
{
    live->authorship = (struct authorship){.clearer = live->authorship.clearer, .asking = true};
    // A task that fails to start is not given its sheet, which `finish` needs.
    struct authorship_scan work = {.task = {scan_log, finish, .allows_unsaved = true, .sheet = live->record}};
    task_start(room, live, memory_copy(&work, sizeof work));
}

void authorship_run(struct room *room)
{
    for (const struct session *session = room->sessions; session; session = session->next) {
        struct live_sheet *live = session->live;
        enum role role = session->person->record.role;
        bool matters = (role == ROLE_VIEWER || role == ROLE_PAINTER) && !live->record.owner;
        bool unknown = !live->authorship.known && !live->authorship.asking;
        if (matters && unknown && !live->is_replay && !live->loading && authorship_matters(live))
            start_scan(room, live);
    }
}
