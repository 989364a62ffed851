// All of a room's pictures and logs as one zip. It is sent as it is made, a sheet at a time, so that it takes
// no disk and the memory of one picture.
#include <stdlib.h>

#include "api/body_pipe.h"
#include "api/route.h"
#include "base/memory.h"
#include "base/text.h"
#include "codec/png.h"
#include "codec/zip_writer.h"
#include "features/export/log_export.h"
#include "features/export/picture_export.h"

struct bundle {
    struct background_task task;
    struct server *server;
    char name[NAME_SIZE + sizeof ".zip"];
    struct body_pipe *pipe;
    struct zip *zip;
    int count;              // of the sheets so far
    struct picture picture; // of the background task's sheet
};

// The number keeps the sheets in order, and apart if they have one name.
static struct buffer entry_name(const struct bundle *bundle, const char *extension)
{
    char name[NAME_SIZE + 32];
    snprintf(name, sizeof name, "%02d %s.%s", bundle->count, bundle->task.sheet.name, extension);
    struct buffer tidy = {0};
    text_append_file_name(&tidy, name);
    return tidy;
}

// The copy is freed before the wait for the reader, since checkpoints give way to copies.
static void add_picture(struct bundle *bundle)
{
    struct buffer png = {0}, name = entry_name(bundle, "png");
    png_encode(bundle->picture, false, &png);
    export_free_picture(bundle->server, &bundle->picture);
    zip_add(bundle->zip, (const char *)name.bytes, png.bytes, png.size);
    buffer_free(&png);
    buffer_free(&name);
}

static bool add_log(struct bundle *bundle, const struct branch_reader *branch_reader, struct error *error)
{
    struct buffer name = entry_name(bundle, "jsonl");
    FILE *log = zip_open_entry(bundle->zip, (const char *)name.bytes);
    bool written = export_write_log(&bundle->task, branch_reader, log, error);
    buffer_free(&name);
    return fclose(log) == 0 ? written : error_set(error, "the download has stopped");
}

static bool add_sheet(struct background_task *task, const struct branch_reader *branch_reader,
                      struct error *error)
{
    struct bundle *bundle = (struct bundle *)task;
    if (bundle->picture.height == 0)
        return error_set(error, "the back end has failed");
    bundle->count++;
    add_picture(bundle);
    return add_log(bundle, branch_reader, error);
}

static bool add_directory(struct background_task *task, const struct branch_reader *branch_reader,
                          struct error *error)
{
    (void)branch_reader;
    struct bundle *bundle = (struct bundle *)task;
    zip_finish(bundle->zip);
    return !ferror(pipe_input(bundle->pipe)) || error_set(error, "the download has stopped");
}

static void fail(const struct room *room, struct bundle *bundle)
{
    const struct background_task *task = &bundle->task;
    char text[NAME_SIZE + 2 * sizeof task->error];
    if (task->progress.cancelled)
        snprintf(text, sizeof text,
                 "The export has stopped: a sheet was removed or the room closed meanwhile.");
    else if (task->sheet.id)
        snprintf(text, sizeof text, "The export has stopped at the sheet \"%s\": %s.", task->sheet.name,
                 task->error.text);
    else
        snprintf(text, sizeof text, "The export has stopped: %s.", task->error.text);
    export_fail(room, bundle->pipe, 500, text);
}

static void finish(struct room *room, struct background_task *task)
{
    struct bundle *bundle = (struct bundle *)task;
    if (task->succeeded)
        pipe_finish(bundle->pipe);
    else
        fail(room, bundle);
    zip_destroy(bundle->zip);
    free(bundle);
}

static void carry_on(struct room *room, struct background_task *task);

// Sheets are in order of id, so those that come or go meanwhile do not disturb it. The background tasks last
// as long as the reader takes, and so must not hold up others.
static void send_next(struct room *room, struct bundle *bundle)
{
    struct live_sheet *live = room->live_sheets;
    while (live && (live->loading || live->record.id <= bundle->task.sheet.id))
        live = live->next;
    if (live)
        bundle->picture = export_copy_picture(room, live);
    bundle->task = (struct background_task){live ? add_sheet : add_directory, live ? carry_on : finish,
                                            .lasting = true, .lenient = true};
    task_start(room, live, &bundle->task);
}

static void carry_on(struct room *room, struct background_task *task)
{
    struct bundle *bundle = (struct bundle *)task;
    export_free_picture(room->server, &bundle->picture);
    if (task->succeeded)
        send_next(room, bundle);
    else
        finish(room, task);
}

static void send_bundle(struct room *room, struct http_request *request)
{
    if (!export_may_copy(room->server, request))
        return;
    struct bundle *bundle = memory_new(1, sizeof *bundle);
    snprintf(bundle->name, sizeof bundle->name, "%s.zip",
             room->record.name[0] ? room->record.name : "inkpond");
    struct http_response head = {.media_type = "application/zip", .name = bundle->name};
    bundle->server = room->server;
    bundle->pipe = pipe_open(request, head, &bundle->task.progress);
    bundle->zip = zip_create(pipe_input(bundle->pipe));
    send_next(room, bundle);
}

const struct route ZIP_EXPORT_ROUTES[] = {
    {METHOD_GET, "all.zip", ROLE_HOST, .handle = send_bundle},
    {0},
};
