// All of a room's pictures and logs as one zip. It is sent as it is made, a sheet at a time, so that it takes
// no disk and the memory of one picture.
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "room/history/export.h"
#include "room/http/download.h"
#include "room/http/pipe.h"
#include "room/http/route.h"
#include "room/http/zip.h"

struct bundle {
    struct chore chore;
    struct services *services;
    char name[NAME_SIZE + sizeof ".zip"];
    struct body_pipe *pipe;
    struct zip *zip;
    int count;              // of the sheets so far
    struct picture picture; // of the chore's sheet
};

// The number keeps the sheets in order, and apart if they have one name.
static struct buffer entry_name(const struct bundle *bundle, const char *extension)
{
    char name[NAME_SIZE + 32];
    snprintf(name, sizeof name, "%02d %s.%s", bundle->count, bundle->chore.sheet.name, extension);
    struct buffer tidy = {0};
    text_append_file_name(&tidy, name);
    return tidy;
}

// The copy is freed before the wait for the reader, since checkpoints give way to copies.
static void add_picture(struct bundle *bundle)
{
    struct buffer png = {0}, name = entry_name(bundle, "png");
    image_write_png(bundle->picture, false, &png);
    download_free_picture(bundle->services, &bundle->picture);
    zip_add(bundle->zip, (const char *)name.bytes, png.bytes, png.size);
    buffer_free(&png);
    buffer_free(&name);
}

static bool add_log(struct bundle *bundle, const struct branch_reader *branch_reader, struct error *error)
{
    struct buffer name = entry_name(bundle, "jsonl");
    FILE *log = zip_open_entry(bundle->zip, (const char *)name.bytes);
    bool written = export_write_log(&bundle->chore, branch_reader, log, error);
    buffer_free(&name);
    return fclose(log) == 0 ? written : error_set(error, "the download has stopped");
}

static bool add_sheet(struct chore *chore, const struct branch_reader *branch_reader, struct error *error)
{
    struct bundle *bundle = (struct bundle *)chore;
    if (bundle->picture.height == 0)
        return error_set(error, "the back end has failed");
    bundle->count++;
    add_picture(bundle);
    return add_log(bundle, branch_reader, error);
}

static bool add_directory(struct chore *chore, const struct branch_reader *branch_reader, struct error *error)
{
    (void)branch_reader;
    struct bundle *bundle = (struct bundle *)chore;
    zip_finish(bundle->zip);
    return !ferror(pipe_input(bundle->pipe)) || error_set(error, "the download has stopped");
}

static void fail(const struct room *room, struct bundle *bundle)
{
    const struct chore *chore = &bundle->chore;
    char text[NAME_SIZE + 2 * sizeof chore->error];
    if (chore->progress.cancelled)
        snprintf(text, sizeof text,
                 "The export has stopped: a sheet was removed or the room closed meanwhile.");
    else if (chore->sheet.id)
        snprintf(text, sizeof text, "The export has stopped at the sheet \"%s\": %s.", chore->sheet.name,
                 chore->error.text);
    else
        snprintf(text, sizeof text, "The export has stopped: %s.", chore->error.text);
    pipe_fail(bundle->pipe, room, 500, text);
}

static void finish(struct room *room, struct chore *chore)
{
    struct bundle *bundle = (struct bundle *)chore;
    if (chore->succeeded)
        pipe_finish(bundle->pipe);
    else
        fail(room, bundle);
    zip_destroy(bundle->zip);
    free(bundle);
}

static void carry_on(struct room *room, struct chore *chore);

// Sheets are in order of id, so those that come or go meanwhile do not disturb it. The chores last as long as
// the reader takes, and so must not hold up others.
static void send_next(struct room *room, struct bundle *bundle)
{
    struct easel *easel = room->easels;
    while (easel && (easel->replay || easel->arriving || easel->record.id <= bundle->chore.sheet.id))
        easel = easel->next;
    if (easel)
        bundle->picture = download_copy_picture(room, easel);
    bundle->chore = (struct chore){easel ? add_sheet : add_directory, easel ? carry_on : finish,
                                   .lasting = true, .lenient = true};
    chore_send(room, easel, &bundle->chore);
}

static void carry_on(struct room *room, struct chore *chore)
{
    struct bundle *bundle = (struct bundle *)chore;
    download_free_picture(room->services, &bundle->picture);
    if (chore->succeeded)
        send_next(room, bundle);
    else
        finish(room, chore);
}

static void send_bundle(struct room *room, struct call *call)
{
    if (!download_has_space(call))
        return;
    struct bundle *bundle = memory_new(1, sizeof *bundle);
    snprintf(bundle->name, sizeof bundle->name, "%s.zip",
             room->record.name[0] ? room->record.name : "inkpond");
    struct answer head = {.media_type = "application/zip", .name = bundle->name};
    bundle->services = room->services;
    bundle->pipe = pipe_open(call, head, &bundle->chore.progress);
    bundle->zip = zip_create(pipe_input(bundle->pipe));
    send_next(room, bundle);
}

const struct route BUNDLE_ROUTES[] = {
    {METHOD_GET, "all.zip", ROLE_HOST, .handle = send_bundle},
    {0},
};
