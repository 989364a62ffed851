#include "features/export/picture_export.h"

#include <stdlib.h>

#include "api/route.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/sentence.h"
#include "codec/png.h"
#include "room/memory_budget.h"
#include "room/render.h"
#include "room/route_sheet.h"
#include "room/sheet_clock.h"
#include "sheet/background.h"
#include "sheet/npy.h"

static const size_t MAX_COPIED_BYTES = 320 << 20; // a class can save a full-HD picture at once

bool export_may_copy(struct room *room, struct http_request *request)
{
    struct error error;
    if (room->server->copied_bytes > MAX_COPIED_BYTES)
        http_refuse_with(request, REFUSAL_BUSY);
    else if (!memory_allows_export(room, &error))
        http_refuse(request, 503, &error);
    else
        return true;
    return false;
}

// ---- Pictures

struct picture_download {
    struct server *server;
    struct http_request *request;
    struct sheet_record sheet;
    enum background background;
    struct picture picture; // its pixels are a copy
};

static size_t picture_bytes(struct picture picture)
{
    return sizeof *picture.pixels * picture.width * picture.height;
}

bool export_read_background(struct http_request *request, enum background *background)
{
    struct error error;
    if (background_from_name(http_request_query(request, "background"), background, &error))
        return true;
    http_refuse(request, 400, &error);
    return false;
}

struct picture export_copy_picture(struct room *room, struct live_sheet *live, enum background background)
{
    sheet_clock_finish_tick(live, room->server, clock_now_us());
    render_finish(room, live);
    struct picture copy = background_copy_picture(live->sheet, background);
    room->server->copied_bytes += picture_bytes(copy);
    return copy;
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
        png_encode_on(download->picture, download->background, &response.body);
    else
        response = http_refusal_response(500, SENTENCE(PICTURE_FAILED));
    export_free_picture(download->server, &download->picture);
    http_respond(download->request, response);
    free(download);
}

// A replay holds only the finished picture, from which its source's paper cannot be taken out.
static bool check_background(const struct live_sheet *live, enum background background,
                             struct http_request *request)
{
    if (background == BACKGROUND_PAPER || !live->is_replay || !live->source.sheet.spec.kind->shade_paint)
        return true;
    http_refuse(request, 409, SENTENCE(REPLAY_ON_PAPER_ONLY));
    return false;
}

static void send_picture(struct room *room, struct http_request *request)
{
    struct live_sheet *live = room_find_sheet(room, request->number);
    enum background background;
    if (!live) {
        http_refuse(request, 404, SENTENCE(NO_SUCH_SHEET));
    } else if (live->load_outcome == LOAD_FAILED) {
        http_refuse(request, 500, SENTENCE_OF(live->unavailable_reason));
    } else if (export_read_background(request, &background) && check_background(live, background, request) &&
               export_may_copy(room, request)) {
        struct picture_download download = {room->server, request, live->record, background,
                                            export_copy_picture(room, live, background)};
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
    if (!live || !export_may_copy(room, request))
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
    {METHOD_GET, "sheets/#.png", ROLE_PROJECTOR, .handle = send_picture, .needs_sheet = true},
    {METHOD_GET, "sheets/#/field.npy", ROLE_VIEWER, .handle = send_field, .needs_sheet = true},
    {0},
};
