#include "features/export/picture_export.h"

#include <stdlib.h>
#include <string.h>

#include "api/route.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "codec/png.h"
#include "room/render.h"
#include "room/route_sheet.h"
#include "room/sheet_clock.h"
#include "sheet/npy.h"

static const size_t MAX_COPIED_BYTES = 320 << 20; // a class can save a full-HD picture at once

bool export_may_copy(const struct server *server, struct http_request *request)
{
    if (server->copied_bytes <= MAX_COPIED_BYTES)
        return true;
    http_refuse_with(request, REFUSAL_BUSY);
    return false;
}

// ---- Pictures

struct picture_download {
    struct server *server;
    struct http_request *request;
    struct sheet_record sheet;
    struct picture picture; // its pixels are a copy
};

static size_t picture_bytes(struct picture picture)
{
    return sizeof *picture.pixels * picture.width * picture.height;
}

struct picture export_copy_picture(struct room *room, struct live_sheet *live)
{
    sheet_clock_finish_tick(live, room->server, clock_now_us());
    render_finish(room, live);
    struct picture shown = sheet_picture(live->sheet);
    uint32_t *pixels = memory_new((size_t)shown.width * shown.height, sizeof *pixels);
    for (int y = 0; y < shown.height; y++)
        memcpy(pixels + (size_t)y * shown.width, shown.pixels + y * shown.stride,
               shown.width * sizeof *pixels);
    room->server->copied_bytes += picture_bytes(shown);
    return (struct picture){pixels, shown.width, shown.height, shown.width};
}

void export_free_picture(struct server *server, struct picture *picture)
{
    server->copied_bytes -= picture_bytes(*picture);
    free((void *)picture->pixels);
    *picture = (struct picture){0};
}

static void encode_picture(void *argument)
{
    struct picture_download *download = argument;
    char name[NAME_SIZE + 8];
    snprintf(name, sizeof name, "%s.png", download->sheet.name);
    struct http_response response = {.media_type = "image/png", .name = name};
    if (download->picture.height > 0)
        png_encode(download->picture, false, &response.body);
    else
        response = http_refusal_response(500, SENTENCE(PICTURE_FAILED));
    export_free_picture(download->server, &download->picture);
    http_respond(download->request, response);
    free(download);
}

static void send_picture(struct room *room, struct http_request *request)
{
    struct live_sheet *live = room_find_sheet(room, request->number);
    if (!live) {
        http_refuse(request, 404, SENTENCE(NO_SUCH_SHEET));
    } else if (live->load_outcome == LOAD_FAILED) {
        http_refuse(request, 500, SENTENCE_OF(live->unavailable_reason));
    } else if (export_may_copy(room->server, request)) {
        struct picture_download download = {room->server, request, live->record,
                                            export_copy_picture(room, live)};
        worker_post(room->server->compressor, encode_picture, memory_copy(&download, sizeof download));
    }
}

// ---- Fields

struct field_download {
    struct server *server;
    struct http_request *request;
    struct sheet_field field;
    char name[2 * NAME_SIZE];
};

static size_t field_bytes(const struct sheet_field *field)
{
    return sizeof *field->values * field->width * field->height * field->channels;
}

static void encode_field(void *argument)
{
    struct field_download *download = argument;
    struct http_response response = {.media_type = "application/octet-stream", .name = download->name};
    npy_print(&download->field, &response.body);
    free(download->field.values);
    download->server->copied_bytes -= field_bytes(&download->field);
    http_respond(download->request, response);
    free(download);
}

static void send_field(struct room *room, struct http_request *request)
{
    const struct live_sheet *live = route_sheet(room, request);
    if (!live || !export_may_copy(room->server, request))
        return;
    const char *name = http_request_query(request, "name");
    name = name ? name : live->record.spec.kind->field_names[0];
    struct field_download download = {room->server, .request = request};
    struct error error;
    if (!sheet_read_field(live->sheet, name, &download.field, &error)) {
        http_refuse(request, 404, &error);
        return;
    }
    snprintf(download.name, sizeof download.name, "%s %s.npy", live->record.name, name);
    room->server->copied_bytes += field_bytes(&download.field);
    worker_post(room->server->compressor, encode_field, memory_copy(&download, sizeof download));
}

const struct route DOWNLOAD_ROUTES[] = {
    {METHOD_GET, "sheets/#.png", ROLE_PROJECTOR, .handle = send_picture},
    {METHOD_GET, "sheets/#/field.npy", ROLE_VIEWER, .handle = send_field},
    {0},
};
