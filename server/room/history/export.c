#include "room/history/export.h"

#include <stdlib.h>

#include "base/memory.h"
#include "room/http/pipe.h"
#include "room/http/route.h"
#include "room/keep.h"

// It is two chores. The first waits its turn, since it copies the sheet. The second goes at the reader's
// pace.
struct log_download {
    struct chore chore;
    struct call *call;
    bool saving; // the sheet's state is being copied
    struct snapshot *snapshot;
    char hash[SNAPSHOT_HASH_SIZE];
    char name[NAME_SIZE + sizeof ".jsonl"], state[64];
    struct body_pipe *pipe;
};

// The easel whose state is being copied for it, unless that has since been removed or replaced.
static struct easel *easel_of(const struct room *room, const struct log_download *download)
{
    struct easel *easel = room_find_easel(room, download->chore.sheet.id);
    return easel && easel->branch == download->chore.branch ? easel : NULL;
}

// The hash is of the live state, copied a part at a time, so that it can show a log to be wrong.
static bool copy_state(struct room *room, struct chore *chore)
{
    struct log_download *download = (struct log_download *)chore;
    struct easel *easel = easel_of(room, download);
    if (!easel || call_is_abandoned(download->call)) {
        chore->progress.cancelled = true;
    } else if (download->saving) {
        download->snapshot = sheet_save_continue(easel->sheet, false);
        download->saving = !download->snapshot;
    } else if (!download->snapshot && !easel->sheet->saving && sheet_save_prepare(easel->sheet)) {
        chore->tick = keep_up(room, easel);
        chore->mark = write_queue_mark(room->write_queue);
        sheet_save_begin(easel->sheet);
        download->saving = true;
    }
    return download->snapshot != NULL;
}

static bool hash_state(struct chore *chore, const struct branch_reader *branch_reader, struct error *error)
{
    (void)branch_reader, (void)error;
    struct log_download *download = (struct log_download *)chore;
    snapshot_hash(download->snapshot, download->hash);
    snapshot_free(download->snapshot);
    return true;
}

bool export_write_log(const struct chore *chore, const struct branch_reader *branch_reader, FILE *out,
                      struct error *error)
{
    if (write_queue_has_written(chore->write_queue, chore->mark) &&
        branch_reader_branch(branch_reader) == chore->branch)
        return branch_reader_print_log(branch_reader, &chore->sheet.spec, chore->tick, out, error);
    struct branch_reader whole = {0};
    bool written =
        write_queue_show_unwritten(chore->write_queue, branch_reader->file, chore->branch, error) &&
        branch_reader_open(&whole, branch_reader->file, chore->branch, error) &&
        branch_reader_print_log(&whole, &chore->sheet.spec, chore->tick, out, error);
    branch_reader_close(&whole);
    return written;
}

static bool write_log(struct chore *chore, const struct branch_reader *branch_reader, struct error *error)
{
    return export_write_log(chore, branch_reader, pipe_input(((struct log_download *)chore)->pipe), error);
}

static void finish_log(struct room *room, struct chore *chore)
{
    struct log_download *download = (struct log_download *)chore;
    if (chore->succeeded)
        pipe_finish(download->pipe);
    else
        pipe_fail(download->pipe, room, 503, chore->error.text);
    free(download);
}

static void send_log(struct room *room, struct log_download *download)
{
    struct chore *chore = &download->chore;
    snprintf(download->name, sizeof download->name, "%s.jsonl", chore->sheet.name);
    snprintf(download->state, sizeof download->state, "tick %u hash %s", chore->tick, download->hash);
    struct answer head = {
        .media_type = "application/jsonl", .name = download->name, .state = download->state};
    *chore = (struct chore){write_log,
                            finish_log,
                            .lasting = true,
                            .lenient = true,
                            .sheet = chore->sheet,
                            .branch = chore->branch,
                            .tick = chore->tick};
    download->pipe = pipe_open(download->call, head, &chore->progress);
    chore_send(room, NULL, chore);
}

static void finish_hash(struct room *room, struct chore *chore)
{
    struct log_download *download = (struct log_download *)chore;
    if (download->saving && easel_of(room, download))
        download->snapshot = sheet_save_continue(easel_of(room, download)->sheet, true);
    if (download->snapshot)
        snapshot_free(download->snapshot);
    free(download->snapshot);
    if (chore->succeeded && call_may_download(download->call)) {
        send_log(room, download);
        return;
    }
    if (!chore->succeeded)
        call_refuse(download->call, 503, "%s", chore->error.text);
    free(download);
}

void export_log(struct room *room, struct call *call)
{
    struct easel *easel = route_sheet(room, call);
    if (!easel)
        return;
    struct log_download download = {{hash_state, finish_hash, copy_state, .lenient = true}, .call = call};
    chore_send(room, easel, memory_copy(&download, sizeof download));
}
