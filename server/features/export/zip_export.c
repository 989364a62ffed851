#include "features/export/zip_export.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "api/body_pipe.h"
#include "api/route.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "base/text.h"
#include "codec/jpeg.h"
#include "codec/png.h"
#include "codec/zip_writer.h"
#include "features/export/log_export.h"
#include "features/export/picture_export.h"
#include "history/track_reader.h"
#include "room/residency.h"
#include "room/sheet_selection.h"

enum { JPEG_QUALITY = 90, DATE_SIZE = 16 };

enum picture_source {
    FROM_MEMORY, // the download's `picture`
    FROM_TRACK,
    FROM_TRACK_IF_CURRENT,
    NO_PICTURE, // the sheet could not be loaded
};

struct zip_download {
    struct background_task task;
    struct server *server;
    char name[NAME_SIZE + sizeof ".zip"];
    struct body_pipe *pipe;
    struct zip *zip;
    struct sheet_selection selection;
    enum background background;
    bool jpeg;
    uint32_t last_sheet;    // the id of the last that was begun
    int count;              // of the sheets so far
    struct picture picture; // of the task's sheet
    enum picture_source source;
    uint32_t stale_sheet; // the last whose track was found to lack some of its events
};

// The day of the sheet's hand-out in the server's time zone, and a space. Empty if that is not known.
static void print_date(const struct sheet_record *sheet, char date[DATE_SIZE])
{
    struct tm day;
    if (!sheet->handed_out || !localtime_r(&(time_t){sheet->handed_out}, &day) ||
        !strftime(date, DATE_SIZE, "%Y-%m-%d ", &day))
        date[0] = '\0';
}

// The number keeps the sheets in order, and apart if they have one name.
static struct buffer entry_name(const struct zip_download *download, const char *extension)
{
    char name[NAME_SIZE + DATE_SIZE + 32], date[DATE_SIZE] = "";
    if (download->selection.owner)
        print_date(&download->task.sheet, date);
    snprintf(name, sizeof name, "%02d %s%s.%s", download->count, date, download->task.sheet.name, extension);
    struct buffer safe_name = {0};
    text_append_file_name(&safe_name, name);
    return safe_name;
}

static void encode(const struct zip_download *download, struct picture picture, struct buffer *file)
{
    if (!download->jpeg) {
        png_encode_on(picture, download->background, file);
        return;
    }
    struct jpeg_writer *writer = jpeg_writer_create();
    jpeg_write_subsampled(writer, picture, 0, JPEG_QUALITY, file);
    jpeg_writer_destroy(writer);
}

static bool has_events_from(const struct branch_reader *branch_reader, uint32_t tick)
{
    FILE *log = branch_reader_open_log(branch_reader, tick, LAST_TICK);
    bool has = fgetc(log) != EOF || ferror(log);
    fclose(log);
    return has;
}

// A track ends before its sheet does if the last of the drying did not show, and then it will do. It also
// does if the room was full, and then it lacks marks. False if it will not do, or is damaged.
static bool encode_track(const struct zip_download *download, const struct branch_reader *branch_reader,
                         struct buffer *file)
{
    struct track_reader *track = track_reader_open(branch_reader, &download->task.sheet.spec);
    bool usable = track_reader_seek(track, LAST_TICK, NULL, &(struct error){0}) &&
                  (download->source == FROM_TRACK ||
                   !has_events_from(branch_reader, track_reader_pictured_tick(track)));
    if (usable)
        encode(download, track_reader_picture(track), file);
    track_reader_close(track);
    return usable;
}

static void add_picture(struct zip_download *download, struct buffer file)
{
    struct buffer name = entry_name(download, download->jpeg ? "jpg" : "png");
    zip_add(download->zip, (const char *)name.bytes, file.bytes, file.size);
    buffer_free(&file);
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
    struct buffer file = {0};
    if (download->source == FROM_MEMORY) {
        if (download->picture.height == 0)
            return error_set(error, "the back end has failed");
        encode(download, download->picture, &file);
        // Before waiting for the client, since no keyframe is taken while copies are outstanding.
        export_free_picture(download->server, &download->picture);
    } else if (download->source != NO_PICTURE && !encode_track(download, branch_reader, &file)) {
        download->stale_sheet = task->sheet.id; // it is taken again, and this time it is loaded
        download->last_sheet = task->sheet.id - 1;
        return true;
    }
    download->count++;
    if (download->source != NO_PICTURE)
        add_picture(download, file);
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

static struct live_sheet *first_selected(const struct room *room, struct sheet_selection selection,
                                         uint32_t after)
{
    struct live_sheet *live = room_first_sheet_after(room, after);
    while (live && !sheet_selection_has(selection, &live->record))
        live = live->next;
    return live;
}

// The track is lossy, so a PNG must come from the sheet itself. A blank sheet's track may be empty.
static enum picture_source choose_source(const struct zip_download *download, const struct live_sheet *live)
{
    if (!live || live->load_outcome == LOAD_FAILED)
        return NO_PICTURE;
    if (!download->jpeg || !live->unloaded || live->fresh || live->record.id == download->stale_sheet)
        return FROM_MEMORY;
    return live->residency.track_is_current ? FROM_TRACK : FROM_TRACK_IF_CURRENT;
}

// Sheets are in order of id, so those that are added or removed meanwhile do not disturb it. The tasks last
// as long as the client takes, and so must not hold up others.
static void send_next(struct room *room, struct zip_download *download)
{
    struct live_sheet *live = first_selected(room, download->selection, download->last_sheet);
    download->source = choose_source(download, live);
    if (live && (live->unloaded || live->loading) && download->source == FROM_MEMORY) {
        residency_await(room, live, &download->task, finish_sheet);
        return;
    }
    if (live)
        download->last_sheet = live->record.id;
    if (download->source == FROM_MEMORY)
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

bool zip_export_needs_sheet(const struct room *room, const struct sheet_record *sheet)
{
    for (const struct background_task *task = room->tasks; task; task = task->next)
        if (task->finish == finish_sheet && !task->progress.cancelled && task->sheet.id <= sheet->id &&
            sheet_selection_has(((const struct zip_download *)task)->selection, sheet))
            return true;
    return false;
}

static bool read_format(struct http_request *request, enum background background, bool *jpeg)
{
    static const char *const FORMATS[] = {"png", "jpeg", NULL};
    const char *format = http_request_query(request, "format");
    *jpeg = format && strcmp(format, "jpeg") == 0;
    if (format && !*jpeg && strcmp(format, "png") != 0)
        http_refuse(request, 400, SENTENCE(NOT_A_WORD, "format", FORMATS));
    else if (*jpeg && background != BACKGROUND_PAPER)
        http_refuse(request, 400, SENTENCE(JPEG_ON_PAPER_ONLY));
    else
        return true;
    return false;
}

static void send_zip(struct room *room, struct http_request *request, struct sheet_selection selection,
                     const char *name)
{
    enum background background;
    bool jpeg;
    if (!export_read_background(request, &background) || !read_format(request, background, &jpeg) ||
        !export_may_copy(room, request))
        return;
    struct zip_download *download = memory_new(1, sizeof *download);
    snprintf(download->name, sizeof download->name, "%s.zip", name);
    struct http_response head = {.media_type = "application/zip", .name = download->name};
    download->server = room->server;
    download->selection = selection;
    download->background = background;
    download->jpeg = jpeg;
    download->pipe = pipe_open(request, head, &download->task.progress);
    download->zip = zip_create(pipe_input(download->pipe));
    send_next(room, download);
}

static void send_room(struct room *room, struct http_request *request)
{
    send_zip(room, request, (struct sheet_selection){0},
             room->record.name[0] ? room->record.name : "inkpond");
}

static void send_handout(struct room *room, struct http_request *request)
{
    struct sheet_selection selection = {.handout = request->number};
    const struct live_sheet *first = selection.handout ? first_selected(room, selection, 0) : NULL;
    if (!first) {
        http_refuse(request, 404, SENTENCE(NO_SUCH_HANDOUT));
        return;
    }
    char date[DATE_SIZE], name[NAME_SIZE];
    print_date(&first->record, date);
    snprintf(name, sizeof name, "%sHand-out %u", date, selection.handout);
    send_zip(room, request, selection, name);
}

static void send_work(struct room *room, struct http_request *request)
{
    struct sheet_selection selection = {.owner = request->number};
    const struct person *person = room_find_person(room, selection.owner);
    if (!person)
        http_refuse(request, 404, SENTENCE(NO_SUCH_PERSON));
    else if (!first_selected(room, selection, 0))
        http_refuse(request, 404, SENTENCE(NO_OWN_SHEETS));
    else
        send_zip(room, request, selection, person->record.name);
}

const struct route ZIP_EXPORT_ROUTES[] = {
    {METHOD_GET, "all.zip", ROLE_HOST, .handle = send_room},
    {METHOD_GET, "handouts/#.zip", ROLE_HOST, .handle = send_handout},
    {METHOD_GET, "people/#.zip", ROLE_HOST, .handle = send_work},
    {0},
};
