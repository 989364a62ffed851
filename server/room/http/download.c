#include "room/http/download.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "room/http/route.h"
#include "room/hub/errand.h"
#include "room/show.h"
#include "sheet/npy.h"

static const size_t MAX_COPIED_BYTES = 320 << 20; // a class can save a full-HD picture at once

bool download_has_space(struct call *call)
{
    if (call->services->copied_bytes <= MAX_COPIED_BYTES)
        return true;
    errand_rebuff_call(call, REBUFF_BUSY);
    return false;
}

// ---- Pictures

struct download {
    struct call *call;
    struct sheet_record sheet;
    struct picture picture; // its pixels are a copy
};

static size_t weigh(struct picture picture)
{
    return sizeof *picture.pixels * picture.width * picture.height;
}

struct picture download_copy_picture(struct room *room, struct easel *easel)
{
    easel_finish_tick(easel, room->services, clock_now_us());
    show_finish(room, easel);
    struct picture live = sheet_picture(easel->sheet);
    uint32_t *pixels = memory_new((size_t)live.width * live.height, sizeof *pixels);
    for (int y = 0; y < live.height; y++)
        memcpy(pixels + (size_t)y * live.width, live.pixels + y * live.stride, live.width * sizeof *pixels);
    room->services->copied_bytes += weigh(live);
    return (struct picture){pixels, live.width, live.height, live.width};
}

void download_free_picture(struct services *services, struct picture *picture)
{
    services->copied_bytes -= weigh(*picture);
    free((void *)picture->pixels);
    *picture = (struct picture){0};
}

static void encode_picture(void *argument)
{
    struct download *download = argument;
    char name[NAME_SIZE + 8];
    snprintf(name, sizeof name, "%s.png", download->sheet.name);
    struct answer answer = {.media_type = "image/png", .name = name};
    if (download->picture.height > 0)
        image_write_png(download->picture, false, &answer.body);
    else
        answer = answer_of_text(500, "The back end has failed.");
    download_free_picture(download->call->services, &download->picture);
    call_answer(download->call, answer);
    free(download);
}

static void send_picture(struct room *room, struct call *call)
{
    struct easel *easel = room_find_easel(room, call->number);
    if (!easel) {
        call_refuse(call, 404, "There is no such sheet.");
    } else if (download_has_space(call)) {
        struct download download = {call, easel->record, download_copy_picture(room, easel)};
        worker_post(room->services->compressor, encode_picture, memory_copy(&download, sizeof download));
    }
}

// ---- Fields

struct field_download {
    struct call *call;
    struct sheet_field field;
    char name[2 * NAME_SIZE];
};

static size_t weigh_field(const struct sheet_field *field)
{
    return sizeof *field->values * field->width * field->height * field->channels;
}

static void encode_field(void *argument)
{
    struct field_download *download = argument;
    struct answer answer = {.media_type = "application/octet-stream", .name = download->name};
    npy_print(&download->field, &answer.body);
    free(download->field.values);
    download->call->services->copied_bytes -= weigh_field(&download->field);
    call_answer(download->call, answer);
    free(download);
}

static void send_field(struct room *room, struct call *call)
{
    const struct easel *easel = route_sheet(room, call);
    if (!easel || !download_has_space(call))
        return;
    const char *name = call_query(call, "name");
    name = name ? name : easel->record.spec.kind->field_names[0];
    struct field_download download = {.call = call};
    struct error error;
    if (!sheet_read_field(easel->sheet, name, &download.field, &error)) {
        call_refuse(call, 404, "%s", error.text);
        return;
    }
    snprintf(download.name, sizeof download.name, "%s %s.npy", easel->record.name, name);
    room->services->copied_bytes += weigh_field(&download.field);
    worker_post(room->services->compressor, encode_field, memory_copy(&download, sizeof download));
}

const struct route DOWNLOAD_ROUTES[] = {
    {METHOD_GET, "sheets/#.png", ROLE_PROJECTOR, .handle = send_picture},
    {METHOD_GET, "sheets/#/field.npy", ROLE_VIEWER, .handle = send_field},
    {0},
};
