#include "room/history/export.h"

#include <stdlib.h>

#include "base/memory.h"
#include "room/history/chore.h"
#include "room/http/route.h"
#include "room/keep.h"

struct log_download {
    struct chore chore;
    struct call *call;
    FILE *file;
    bool saving; // the sheet's state is being copied
    struct snapshot *snapshot;
    char hash[SNAPSHOT_HASH_SIZE];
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
        chore->mark = journal_mark(room->journal);
        sheet_save_begin(easel->sheet);
        download->saving = true;
    }
    return download->snapshot != NULL;
}

static bool write_log(struct chore *chore, const struct past *past, struct error *error)
{
    struct log_download *download = (struct log_download *)chore;
    snapshot_hash(download->snapshot, download->hash);
    snapshot_free(download->snapshot);
    return past_write_log(past, &chore->sheet.spec, chore->tick, download->file, error);
}

static void send_log(const struct log_download *download)
{
    char name[NAME_SIZE + sizeof ".jsonl"], state[64];
    snprintf(name, sizeof name, "%s.jsonl", download->chore.sheet.name);
    snprintf(state, sizeof state, "tick %u hash %s", download->chore.tick, download->hash);
    struct answer answer = {
        .media_type = "application/jsonl", .file = download->file, .name = name, .state = state};
    call_answer(download->call, answer);
}

static void finish(struct room *room, struct chore *chore)
{
    struct log_download *download = (struct log_download *)chore;
    if (download->saving && easel_of(room, download))
        download->snapshot = sheet_save_continue(easel_of(room, download)->sheet, true);
    if (download->snapshot)
        snapshot_free(download->snapshot);
    if (chore->succeeded) {
        send_log(download);
    } else {
        fclose(download->file);
        call_refuse(download->call, 503, "%s", chore->error.text);
    }
    free(download->snapshot);
    free(download);
}

void export_log(struct room *room, struct call *call)
{
    struct easel *easel = route_sheet(room, call);
    if (!easel)
        return;
    struct error error;
    struct log_download download = {{write_log, finish, .prepare = copy_state},
                                    call,
                                    .file = folder_temporary_file(room->services->folder, &error)};
    if (download.file)
        chore_send(room, easel, memory_copy(&download, sizeof download));
    else
        call_refuse(call, 503, "%s", error.text);
}
