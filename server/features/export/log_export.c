#include "features/export/log_export.h"

#include <stdlib.h>

#include "api/body_pipe.h"
#include "api/route.h"
#include "base/memory.h"
#include "room/autosave.h"
#include "room/route_sheet.h"
#include "room/send.h"

// A download runs as two tasks, one after the other. The first copies and hashes the sheet's state, so it
// waits its turn. The second writes the log at the client's pace.
struct log_download {
    struct background_task task;
    struct http_request *request;
    bool saving; // the sheet's state is being copied
    struct snapshot *snapshot;
    char hash[SNAPSHOT_HASH_SIZE];
    char name[NAME_SIZE + sizeof ".jsonl"], state[64];
    struct body_pipe *pipe;
};

// The live sheet whose state is being copied for it, unless that has since been removed or replaced.
static struct live_sheet *live_sheet_of(const struct room *room, const struct log_download *download)
{
    struct live_sheet *live = room_find_sheet(room, download->task.sheet.id);
    return live && live->autosave.branch == download->task.branch ? live : NULL;
}

// Copies the live state a part at a time. The hash is of that and not of a replay, so it can reveal a wrong
// log.
static bool copy_state(struct room *room, struct background_task *task)
{
    struct log_download *download = (struct log_download *)task;
    struct live_sheet *live = live_sheet_of(room, download);
    if (!live || http_request_is_abandoned(download->request)) {
        task->progress.cancelled = true;
    } else if (download->saving) {
        download->snapshot = sheet_save_continue(live->sheet, false);
        download->saving = !download->snapshot;
    } else if (!download->snapshot && !live->sheet->saving && sheet_save_prepare(live->sheet)) {
        task->tick = autosave_catch_up(room, live);
        task->queue_position = write_queue_position(room->write_queue);
        sheet_save_begin(live->sheet);
        download->saving = true;
    }
    return download->snapshot != NULL;
}

static bool hash_state(struct background_task *task, const struct branch_reader *branch_reader,
                       struct error *error)
{
    (void)branch_reader, (void)error;
    struct log_download *download = (struct log_download *)task;
    snapshot_hash(download->snapshot, download->hash);
    snapshot_free(download->snapshot);
    return true;
}

bool export_write_log(const struct background_task *task, const struct branch_reader *branch_reader,
                      FILE *out, struct error *error)
{
    if (write_queue_has_written(task->write_queue, task->queue_position) &&
        branch_reader_branch(branch_reader) == task->branch)
        return branch_reader_print_log(branch_reader, &task->sheet.spec, task->tick, out, error);
    struct branch_reader whole = {0};
    bool written =
        write_queue_overlay_unwritten(task->write_queue, branch_reader->file, task->branch, error) &&
        branch_reader_open(&whole, branch_reader->file, task->branch, error) &&
        branch_reader_print_log(&whole, &task->sheet.spec, task->tick, out, error);
    branch_reader_close(&whole);
    return written;
}

void export_fail(const struct room *room, struct body_pipe *pipe, int status, const struct error *why)
{
    uint32_t person = pipe_fail(pipe, status, why);
    for (const struct session *session = room->sessions; session; session = session->next)
        if (session->person->record.id == person)
            send_refusal(session, "download", why, 0);
}

static bool write_log(struct background_task *task, const struct branch_reader *branch_reader,
                      struct error *error)
{
    return export_write_log(task, branch_reader, pipe_input(((struct log_download *)task)->pipe), error);
}

static void finish_log(struct room *room, struct background_task *task)
{
    struct log_download *download = (struct log_download *)task;
    if (task->succeeded)
        pipe_finish(download->pipe);
    else
        export_fail(room, download->pipe, 503, &task->error);
    free(download);
}

static void send_log(struct room *room, struct log_download *download)
{
    struct background_task *task = &download->task;
    snprintf(download->name, sizeof download->name, "%s.jsonl", task->sheet.name);
    snprintf(download->state, sizeof download->state, "tick %u hash %s", task->tick, download->hash);
    struct http_response head = {
        .media_type = "application/jsonl", .name = download->name, .state = download->state};
    *task = (struct background_task){write_log,
                                     finish_log,
                                     .long_running = true,
                                     .allows_unsaved = true,
                                     .sheet = task->sheet,
                                     .branch = task->branch,
                                     .tick = task->tick};
    download->pipe = pipe_open(download->request, head, &task->progress);
    task_start(room, NULL, task);
}

static void finish_hash(struct room *room, struct background_task *task)
{
    struct log_download *download = (struct log_download *)task;
    if (download->saving && live_sheet_of(room, download))
        download->snapshot = sheet_save_continue(live_sheet_of(room, download)->sheet, true);
    if (download->snapshot)
        snapshot_free(download->snapshot);
    free(download->snapshot);
    if (task->succeeded && http_request_may_download(download->request)) {
        send_log(room, download);
        return;
    }
    if (!task->succeeded)
        http_refuse(download->request, 503, &task->error);
    free(download);
}

void export_log(struct room *room, struct http_request *request)
{
    struct live_sheet *live = route_sheet(room, request);
    if (!live)
        return;
    struct log_download download = {{hash_state, finish_hash, copy_state, .allows_unsaved = true},
                                    .request = request};
    task_start(room, live, memory_copy(&download, sizeof download));
}
