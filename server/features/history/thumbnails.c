#include "features/history/thumbnails.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/sentence.h"
#include "codec/jpeg.h"
#include "history/track_reader.h"
#include "room/background_task.h"

enum { MAX_THUMBNAILS = 32, MAX_HEIGHT = 360, DEFAULT_HEIGHT = 90, MAX_ASPECT = 3, QUALITY = 80 };

struct thumbnails {
    struct background_task task;
    struct http_request *request;
    int64_t from, until, count, height; // as asked
    struct buffer jpeg;
};

static uint32_t mean_of(struct picture picture, int left, int top, int right, int bottom)
{
    uint32_t red = 0, green = 0, blue = 0, count = 0;
    for (int y = top; y == top || y < bottom; y++) {
        for (int x = left; x == left || x < right; x++, count++) {
            uint32_t pixel = picture.pixels[y * picture.stride + x];
            red += pixel & 0xff;
            green += pixel >> 8 & 0xff;
            blue += pixel >> 16 & 0xff;
        }
    }
    return red / count | green / count << 8 | blue / count << 16;
}

static void draw_scaled(struct picture from, uint32_t *to, int width, int height, ptrdiff_t stride)
{
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            to[y * stride + x] = mean_of(from, x * from.width / width, y * from.height / height,
                                         (x + 1) * from.width / width, (y + 1) * from.height / height);
}

static bool draw_thumbnails(struct background_task *task, const struct branch_reader *branch_reader,
                            struct error *error)
{
    struct thumbnails *row = (struct thumbnails *)task;
    const struct sheet_spec *spec = &task->sheet.spec;
    int height = (int)row->height, count = (int)row->count;
    int width = (int)fmax(1, round(height * fmin((double)spec->width / spec->height, MAX_ASPECT)));
    int64_t until = row->until < task->tick ? row->until : task->tick;
    int64_t from = row->from < until ? row->from : until;

    uint32_t *pixels = memory_new((size_t)count * width * height, sizeof *pixels);
    struct track_reader *track = track_reader_open(branch_reader, spec);
    bool drawn = true;
    for (int i = 0; drawn && i < count; i++) {
        drawn = progress_report(&task->progress, i, count, error) &&
                track_reader_seek(track, (uint32_t)(from + (until - from) * (i + 1) / count), NULL, error);
        draw_scaled(track_reader_picture(track), pixels + i * width, width, height, count * width);
    }
    track_reader_close(track);
    struct jpeg_writer *writer = jpeg_writer_create();
    jpeg_write(writer, (struct picture){pixels, count * width, height, count * width}, 0, QUALITY,
               &row->jpeg);
    jpeg_writer_destroy(writer);
    free(pixels);
    return drawn;
}

static void finish(struct room *room, struct background_task *task)
{
    (void)room;
    struct thumbnails *row = (struct thumbnails *)task;
    if (task->succeeded)
        http_respond(row->request,
                     (struct http_response){.media_type = "image/jpeg", .body = buffer_take(&row->jpeg)});
    else
        http_refuse(row->request, 503, &task->error);
    buffer_free(&row->jpeg);
    free(row);
}

void thumbnails_send(struct room *room, struct http_request *request)
{
    struct live_sheet *live = room_find_sheet(room, request->number);
    struct thumbnails row = {{draw_thumbnails, .finish = finish, .allows_unsaved = true},
                             .request = request,
                             .until = LAST_TICK,
                             .count = 1,
                             .height = DEFAULT_HEIGHT};
    if (!live)
        http_refuse(request, 404, SENTENCE(NO_SUCH_SHEET));
    else if (http_request_query_integer(request, "from", 0, LAST_TICK, &row.from) &&
             http_request_query_integer(request, "until", 0, LAST_TICK, &row.until) &&
             http_request_query_integer(request, "count", 1, MAX_THUMBNAILS, &row.count) &&
             http_request_query_integer(request, "height", 1, MAX_HEIGHT, &row.height))
        task_start(room, live, memory_copy(&row, sizeof row));
}
