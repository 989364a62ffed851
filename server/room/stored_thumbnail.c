#include "room/stored_thumbnail.h"

#include <stdlib.h>

#include "base/memory.h"
#include "codec/jpeg.h"
#include "history/track_reader.h"
#include "room/background_task.h"
#include "stream/overview.h"

static const uint32_t PAPER = 0xedf4f7; // for a blank sheet, whose track may be empty

struct stored_thumbnail {
    struct background_task task;
    bool blank;
    int sheet_count;
    struct buffer jpeg;
};

static void encode(struct stored_thumbnail *thumbnail, struct picture picture)
{
    struct jpeg_writer *writer = jpeg_writer_create();
    overview_write_thumbnail(writer, picture, thumbnail->sheet_count, &thumbnail->jpeg);
    jpeg_writer_destroy(writer);
}

static void draw_paper(struct stored_thumbnail *thumbnail, int width, int height)
{
    uint32_t *pixels = memory_new((size_t)width * height, sizeof *pixels);
    for (int i = 0; i < width * height; i++)
        pixels[i] = PAPER;
    encode(thumbnail, (struct picture){pixels, width, height, width});
    free(pixels);
}

static bool draw(struct background_task *task, const struct branch_reader *branch_reader, struct error *error)
{
    struct stored_thumbnail *thumbnail = (struct stored_thumbnail *)task;
    struct track_reader *track = track_reader_open(branch_reader, &task->sheet.spec);
    bool drawn = thumbnail->blank || track_reader_seek(track, LAST_TICK, NULL, error);
    struct picture picture = track_reader_picture(track);
    if (thumbnail->blank)
        draw_paper(thumbnail, picture.width, picture.height);
    else if (drawn)
        encode(thumbnail, picture);
    track_reader_close(track);
    return drawn;
}

static void finish(struct room *room, struct background_task *task)
{
    struct stored_thumbnail *thumbnail = (struct stored_thumbnail *)task;
    const struct live_sheet *live = room_find_stored_sheet(room, task->sheet.id);
    room->makes_thumbnail = false;
    if (task->succeeded && live && live->unloaded)
        streamer_set_thumbnail(room->server->streamer, live->feed, buffer_take(&thumbnail->jpeg));
    buffer_free(&thumbnail->jpeg);
    free(thumbnail);
}

bool stored_thumbnail_start(struct room *room, struct live_sheet *live)
{
    if (room->makes_thumbnail)
        return false;
    struct stored_thumbnail thumbnail = {{draw, finish, .long_running = true, .allows_unsaved = true,
                                          .sheet = live->record, .branch = live->autosave.branch},
                                         .blank = live->fresh,
                                         .sheet_count = room_sheet_count(room)};
    room->makes_thumbnail = live->residency.has_thumbnail = true; // one that fails is not tried again
    task_start(room, NULL, memory_copy(&thumbnail, sizeof thumbnail));
    return true;
}
