// All of a room's pictures and logs as one zip. It grows in a temporary file, a sheet at a time, so that it
// takes the memory of one picture.
#include <stdlib.h>
#include <time.h>
#include <zip.h>

#include "base/memory.h"
#include "base/text.h"
#include "room/history/chore.h"
#include "room/http/download.h"
#include "room/http/route.h"

enum { ZIP_NAME_IS_UTF8 = 1 << 11, ZIP_MADE_ON_UNIX = 3 << 8 | 20, ZIP_FILE_MODE = 0100644 };

struct bundle {
    struct chore chore;
    struct call *call;
    FILE *file;
    zipFile zip;
    int count;              // of the sheets so far
    struct picture picture; // of the chore's sheet
};

// minizip opens and closes files by name. Ours has none, and outlives the zip.
static voidpf lend_file(voidpf file, const void *name, int mode)
{
    (void)name, (void)mode;
    return file;
}

static int keep_file(voidpf file, voidpf stream)
{
    (void)file, (void)stream;
    return 0;
}

static zipFile open_zip(FILE *file)
{
    zlib_filefunc64_def functions;
    fill_fopen64_filefunc(&functions);
    functions.zopen64_file = lend_file;
    functions.zclose_file = keep_file;
    functions.opaque = file;
    return zipOpen2_64("", APPEND_STATUS_CREATE, NULL, &functions);
}

// The number keeps the sheets in order, and apart if they have one name.
static bool begin_entry(struct bundle *bundle, const char *extension, int method)
{
    char name[NAME_SIZE + 32];
    snprintf(name, sizeof name, "%02d %s.%s", bundle->count, bundle->chore.sheet.name, extension);
    struct buffer tidy = {0};
    text_append_file_name(&tidy, name);
    struct tm now;
    localtime_r(&(time_t){time(NULL)}, &now);
    zip_fileinfo info = {{now.tm_sec, now.tm_min, now.tm_hour, now.tm_mday, now.tm_mon, now.tm_year},
                         .external_fa = (uLong)ZIP_FILE_MODE << 16};
    int status = zipOpenNewFileInZip4_64(bundle->zip, (const char *)tidy.bytes, &info, NULL, 0, NULL, 0, NULL,
                                         method, Z_BEST_SPEED, 0, -MAX_WBITS, DEF_MEM_LEVEL,
                                         Z_DEFAULT_STRATEGY, NULL, 0, ZIP_MADE_ON_UNIX, ZIP_NAME_IS_UTF8, 0);
    buffer_free(&tidy);
    return status == ZIP_OK;
}

static ssize_t write_entry(void *zip, const char *bytes, size_t size)
{
    return zipWriteInFileInZip(zip, bytes, size) == ZIP_OK ? (ssize_t)size : 0;
}

static bool add_picture(struct bundle *bundle)
{
    struct buffer png = {0};
    image_write_png(bundle->picture, false, &png);
    bool added = begin_entry(bundle, "png", Z_NO_COMPRESSION) &&
                 write_entry(bundle->zip, (const char *)png.bytes, png.size) > 0;
    buffer_free(&png);
    return added;
}

static bool add_sheet(struct chore *chore, const struct past *past, struct error *error)
{
    struct bundle *bundle = (struct bundle *)chore;
    if (bundle->picture.height == 0)
        return error_set(error, "the back end has failed");
    bundle->count++;
    if (!add_picture(bundle) || !begin_entry(bundle, "jsonl", Z_DEFLATED))
        return error_set(error, "the server cannot write to its disk, which may be full");
    FILE *log = fopencookie(bundle->zip, "w", (cookie_io_functions_t){.write = write_entry});
    if (!log)
        abort(); // memory has run out
    bool written = past_write_log(past, &chore->sheet.spec, chore->tick, log, error);
    fclose(log);
    return written;
}

// `problem` is NULL if there is none.
static void finish(const struct room *room, struct bundle *bundle, const char *problem)
{
    char name[NAME_SIZE + sizeof ".zip"];
    snprintf(name, sizeof name, "%s.zip", room->record.name[0] ? room->record.name : "inkpond");
    zipClose(bundle->zip, NULL); // a failed write shows in the file, where call_answer looks
    if (problem) {
        fclose(bundle->file);
        call_refuse(bundle->call, 500, "The sheets cannot be exported: %s.", problem);
    } else {
        call_answer(bundle->call,
                    (struct answer){.media_type = "application/zip", .file = bundle->file, .name = name});
    }
    free(bundle);
}

static void carry_on(struct room *room, struct chore *chore);

// Sheets are in order of id, so those that come or go meanwhile do not disturb it.
static void send_next(struct room *room, struct bundle *bundle)
{
    struct easel *easel = room->easels;
    while (easel && (easel->replay || easel->arriving || easel->record.id <= bundle->chore.sheet.id))
        easel = easel->next;
    if (!easel) {
        finish(room, bundle, NULL);
        return;
    }
    bundle->picture = download_copy_picture(room, easel);
    bundle->chore = (struct chore){add_sheet, .finish = carry_on};
    chore_send(room, easel, &bundle->chore);
}

static void carry_on(struct room *room, struct chore *chore)
{
    struct bundle *bundle = (struct bundle *)chore;
    download_free_picture(room->services, &bundle->picture);
    if (call_is_abandoned(bundle->call))
        finish(room, bundle, "the room has closed");
    else if (!chore->succeeded)
        finish(room, bundle, chore->progress.cancelled ? "a sheet was removed meanwhile" : chore->error.text);
    else
        send_next(room, bundle);
}

static void send_bundle(struct room *room, struct call *call)
{
    if (!download_has_space(call))
        return;
    struct error error;
    struct bundle bundle = {.call = call, .file = folder_temporary_file(room->services->folder, &error)};
    if (!bundle.file) {
        call_refuse(call, 500, "The sheets cannot be exported: %s.", error.text);
        return;
    }
    bundle.zip = open_zip(bundle.file);
    send_next(room, memory_copy(&bundle, sizeof bundle));
}

const struct route BUNDLE_ROUTES[] = {
    {METHOD_GET, "all.zip", ROLE_HOST, .handle = send_bundle},
    {0},
};
