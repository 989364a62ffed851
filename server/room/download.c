#include "room/download.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "event/json.h"
#include "room/identity.h"
#include "room/keep.h"
#include "room/show.h"
#include "sheet/spec.h"

static const size_t MAX_COPIED_BYTES = 320 << 20; // a class can save a full-HD picture at once

struct download {
    struct services *services;
    struct parcel answer;
    size_t copied_bytes;

    struct picture picture; // its pixels are a copy

    struct journal *journal;
    uint32_t sheet;
    struct snapshot *snapshot;
};

static void refuse(const struct services *services, uint64_t connection, int status, const char *text)
{
    struct parcel parcel = {PARCEL_DOWNLOAD, connection, .code = status,
                            .media_type = "text/plain; charset=utf-8"};
    buffer_append_text(&parcel.body, text);
    buffer_append_text(&parcel.body, "\n");
    outlet_deliver(services->outlet, parcel);
}

static void finish(struct download *download)
{
    download->services->copied_bytes -= download->copied_bytes;
    free(download->snapshot);
    free(download);
}

static void encode_picture(void *argument)
{
    struct download *download = argument;
    if (download->picture.height > 0) {
        image_write_png(download->picture, false, &download->answer.body);
        outlet_deliver(download->services->outlet, download->answer);
    } else {
        refuse(download->services, download->answer.connection, 500, "The back end has failed.");
    }
    free((void *)download->picture.pixels);
    finish(download);
}

static void copy_picture(struct room *room, struct easel *easel, struct download *download)
{
    easel_finish_tick(easel, room->services, clock_now_us());
    show_finish(room, easel);
    struct picture live = sheet_picture(easel->sheet);
    uint32_t *pixels = memory_new((size_t)live.width * live.height, sizeof *pixels);
    for (int y = 0; y < live.height; y++)
        memcpy(pixels + (size_t)y * live.width, live.pixels + y * live.stride, live.width * sizeof *pixels);
    download->picture = (struct picture){pixels, live.width, live.height, live.width};
    download->copied_bytes = sizeof *pixels * live.width * live.height;
    download->answer.media_type = "image/png";
}

// On the storage thread, after the flush that came with the snapshot.
static void read_log(void *argument)
{
    struct download *download = argument;
    struct buffer *log = &download->answer.body;
    uint32_t tick = download->snapshot->tick;
    struct error error = {"the server cannot save, so the log is not whole"};
    if (!journal_is_failing(download->journal) &&
        room_file_read_events(journal_file(download->journal), download->sheet, 0, tick, log, &error)) {
        json_print_line(json_pack("{sI ss}", "tick", (json_int_t)tick, "op", "end"), log);
        outlet_deliver(download->services->outlet, download->answer);
    } else {
        buffer_free(log);
        refuse(download->services, download->answer.connection, 500, error.text);
    }
    finish(download);
}

static void hash_state(void *argument)
{
    struct download *download = argument;
    char hash[SNAPSHOT_HASH_SIZE];
    snapshot_hash(download->snapshot, hash);
    snapshot_free(download->snapshot);
    snprintf(download->answer.state, sizeof download->answer.state, "tick %u hash %s",
             download->snapshot->tick, hash);
    worker_post(download->services->storage, read_log, download);
}

static void copy_state(struct room *room, struct easel *easel, struct download *download)
{
    download->journal = room->journal;
    download->sheet = easel->record.id;
    download->snapshot = keep_snapshot(room, easel);
    download->copied_bytes = snapshot_size(download->snapshot);
    download->answer.media_type = "application/jsonl";
    sheet_spec_print(&easel->record.spec, &download->answer.body);
}

void download_start(struct services *services, struct room *room, const struct request *request)
{
    struct easel *easel = room ? room_find_easel(room, (uint32_t)request->sheet) : NULL;
    if (!room) {
        refuse(services, request->connection, 404, "There is no such room.");
    } else if (!room_find_person(room, request->token) &&
               !identity_is_host_key(services->folder, room->record.id, request->token)) {
        refuse(services, request->connection, 403,
               "This needs \"Authorization: Bearer\" with a token or the host key.");
    } else if (!easel) {
        refuse(services, request->connection, 404, "There is no such sheet.");
    } else if (services->copied_bytes > MAX_COPIED_BYTES) {
        refuse(services, request->connection, 503,
               "The server is busy with other downloads. Try again in a moment.");
    } else {
        struct download *download = memory_new(1, sizeof *download);
        download->services = services;
        download->answer = (struct parcel){PARCEL_DOWNLOAD, request->connection, .code = 200};
        bool picture = request->type == REQUEST_PICTURE;
        (picture ? copy_picture : copy_state)(room, easel, download);
        services->copied_bytes += download->copied_bytes;
        worker_post(services->packer, picture ? encode_picture : hash_state, download);
    }
}
