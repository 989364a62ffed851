// All of a room's pictures and logs as one zip. It is sent as it is made, a sheet at a time, so that it takes
// no disk and the memory of one picture.
#include <stdlib.h>

#include "api/body_pipe.h"
#include "api/route.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "base/text.h"
#include "codec/png.h"
#include "codec/zip_writer.h"
#include "features/export/log_export.h"
#include "features/export/picture_export.h"
#include "room/residency.h"

struct zip_download {
    struct background_task task;
    struct server *server;
    char name[NAME_SIZE + sizeof ".zip"];
    struct body_pipe *pipe;
    struct zip *zip;
    enum background background;
    uint32_t last_sheet;    // the id of the last that was begun
    int count;              // of the sheets so far
    struct picture picture; // of the task's sheet
    bool log_only;          // that sheet could not be loaded, so it has no picture
};

// The number keeps the sheets in order, and apart if they have one name.
static struct buffer entry_name(const struct zip_download *download, const char *extension)
{
    char name[NAME_SIZE + 32];
    snprintf(name, sizeof name, "%02d %s.%s", download->count, download->task.sheet.name, extension);
    struct buffer safe_name = {0};
    text_append_file_name(&safe_name, name);
    return safe_name;
}

// The copy is freed before waiting for the client, since no keyframe is taken while copies are outstanding.
static void add_picture(struct zip_download *download)
{
    struct buffer png = {0}, name = entry_name(download, "png");
    png_encode_on(download->picture, download->background, &png);
    export_free_picture(download->server, &download->picture);
    zip_add(download->zip, (const char *)name.bytes, png.bytes, png.size);
    buffer_free(&png);
    buffer_free(&name);
}

static bool add_log(struct zip_download *download, const struct branch_reader *branch_reader,
                    struct error *error)
{
    struct buffer name = entry_name(download, "jsonl");
    FILE *log = zip_open_entry(download->zip, (const char *)name.bytes);
    bool written = export_write_log(&download->task, branch_reader, log, error);
    buffer_free(&name);
    return fclose(log) == 0 ? written : error_set(error, "the download has stopped");
}

static bool add_sheet(struct background_task *task, const struct branch_reader *branch_reader,
                      struct error *error)
{
    struct zip_download *download = (struct zip_download *)task;
    if (!download->log_only && download->picture.height == 0)
        return error_set(error, "the back end has failed");
    download->count++;
    if (!download->log_only)
        add_picture(download);
    return add_log(download, branch_reader, error);
}

static bool add_directory(struct background_task *task, const struct branch_reader *branch_reader,
                          struct error *error)
{
    (void)branch_reader;
    struct zip_download *download = (struct zip_download *)task;
    zip_finish(download->zip);
    return !ferror(pipe_input(download->pipe)) || error_set(error, "the download has stopped");
}

static void fail(const struct room *room, struct zip_download *download)
{
    const struct background_task *task = &download->task;
    struct error why;
    if (task->progress.cancelled)
        error_set_code(&why, EXPORT_CANCELLED);
    else if (task->sheet.id)
        error_set_code(&why, EXPORT_FAILED_AT_SHEET, task->sheet.name, &task->error);
    else
        error_set_code(&why, EXPORT_FAILED, &task->error);
    export_fail(room, download->pipe, 500, &why);
}

static void finish(struct room *room, struct background_task *task)
{
    struct zip_download *download = (struct zip_download *)task;
    if (task->succeeded)
        pipe_finish(download->pipe);
    else
        fail(room, download);
    zip_destroy(download->zip);
    free(download);
}

static void finish_sheet(struct room *room, struct background_task *task);

// Sheets are in order of id, so those that are added or removed meanwhile do not disturb it. The tasks last
// as long as the client takes, and so must not hold up others.
static void send_next(struct room *room, struct zip_download *download)
{
    struct live_sheet *live = room_first_sheet_after(room, download->last_sheet);
    while (live && live->loading && live->load_outcome != LOAD_FAILED)
        live = live->next;
    if (live && live->unloaded) {
        residency_await(room, live, &download->task, finish_sheet);
        return;
    }
    if (live)
        download->last_sheet = live->record.id;
    download->log_only = live && live->load_outcome == LOAD_FAILED;
    if (live && !download->log_only)
        download->picture = export_copy_picture(room, live, download->background);
    download->task = (struct background_task){live ? add_sheet : add_directory, live ? finish_sheet : finish,
                                              .long_running = true, .allows_unsaved = true};
    task_start(room, live, &download->task);
}

static void finish_sheet(struct room *room, struct background_task *task)
{
    struct zip_download *download = (struct zip_download *)task;
    export_free_picture(room->server, &download->picture);
    if (task->succeeded)
        send_next(room, download);
    else
        finish(room, task);
}

static void send_zip(struct room *room, struct http_request *request)
{
    enum background background;
    if (!export_read_background(request, &background) || !export_may_copy(room, request))
        return;
    struct zip_download *download = memory_new(1, sizeof *download);
    snprintf(download->name, sizeof download->name, "%s.zip",
             room->record.name[0] ? room->record.name : "inkpond");
    struct http_response head = {.media_type = "application/zip", .name = download->name};
    download->server = room->server;
    download->background = background;
    download->pipe = pipe_open(request, head, &download->task.progress);
    download->zip = zip_create(pipe_input(download->pipe));
    send_next(room, download);
}

const struct route ZIP_EXPORT_ROUTES[] = {
    {METHOD_GET, "all.zip", ROLE_HOST, .handle = send_zip},
    {0},
};
