#include "bench/quality_check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/pool.h"
#include "bench/results.h"
#include "stream/psnr.h"
#include "stream/reference_decoder.h"

static const int64_t UNSEEN_US = US_PER_S; // a mark that takes longer, or never shows, counts as this
enum { LIGHT_ENOUGH = 100 };               // of 255: on a darker background, black cannot be seen

// Another painter's mark, which one viewer should see. It shows once its place is half as light as it was.
struct pending_mark {
    struct bot_mark mark;
    int background; // 0 once it is settled
};

struct viewer_check {
    const struct bot *bot;
    struct buffer marks_to_see, delays_us;
    double error; // mean squared, or not finite if an update was invalid
};

struct quality_check {
    struct viewer_check *viewers;
    int count;
    struct picture reference;
    int64_t reference_us;
};

static int oldest_first(const void *a, const void *b)
{
    int64_t first = ((const struct pending_mark *)a)->mark.sent_us,
            second = ((const struct pending_mark *)b)->mark.sent_us;
    return (first > second) - (first < second);
}

static void list_marks(const struct quality_check *check, struct viewer_check *viewer)
{
    struct area view = viewer->bot->strokes.area;
    for (const struct viewer_check *other = check->viewers; other < check->viewers + check->count; other++) {
        struct buffer list = other->bot->stats.marks;
        const struct bot_mark *marks = (const struct bot_mark *)list.bytes;
        for (size_t i = 0; i < list.size / sizeof *marks && other != viewer; i++)
            if (marks[i].x > view.x && marks[i].x < view.x + view.width - 1 && marks[i].y > view.y &&
                marks[i].y < view.y + view.height - 1 && marks[i].sent_us < check->reference_us - UNSEEN_US)
                buffer_append(&viewer->marks_to_see, &(struct pending_mark){marks[i], 0},
                              sizeof(struct pending_mark));
    }
    if (viewer->marks_to_see.size > 0)
        qsort(viewer->marks_to_see.bytes, viewer->marks_to_see.size / sizeof(struct pending_mark),
              sizeof(struct pending_mark), oldest_first);
}

// Of the darkest pixel within one of the mark, by its green.
static int lightness_at(struct picture picture, struct bot_mark mark)
{
    int least = UINT8_MAX;
    for (int y = mark.y - 1; y <= mark.y + 1; y++)
        for (int x = mark.x - 1; x <= mark.x + 1; x++)
            least = MIN(least, (int)(picture.pixels[y * picture.stride + x] >> 8 & 0xff));
    return least;
}

static void check_mark(struct viewer_check *viewer, struct pending_mark *pending_mark, struct picture picture,
                       int64_t now_us)
{
    int64_t delay_us = MIN(now_us - pending_mark->mark.sent_us, UNSEEN_US);
    if (pending_mark->background >= LIGHT_ENOUGH &&
        (delay_us == UNSEEN_US || 2 * lightness_at(picture, pending_mark->mark) < pending_mark->background)) {
        buffer_append(&viewer->delays_us, &delay_us, sizeof delay_us);
        pending_mark->background = 0;
    }
}

static bool play_back(const struct quality_check *check, struct viewer_check *viewer,
                      struct reference_decoder *decoder)
{
    struct picture picture = reference_decoder_picture(decoder);
    struct pending_mark *marks_to_see = (struct pending_mark *)viewer->marks_to_see.bytes;
    size_t count = viewer->marks_to_see.size / sizeof *marks_to_see, oldest = 0, next = 0;
    struct buffer recording = viewer->bot->recording;
    struct recorded_update record;
    for (size_t at = 0; at < recording.size; at += sizeof record + record.size) {
        memcpy(&record, recording.bytes + at, sizeof record);
        if (record.at_us > check->reference_us)
            break;
        for (; next < count && marks_to_see[next].mark.sent_us < record.at_us; next++)
            marks_to_see[next].background = lightness_at(picture, marks_to_see[next].mark);
        if (!reference_decoder_draw(decoder, recording.bytes + at + sizeof record, record.size))
            return false;
        while (oldest < next && marks_to_see[oldest].background < LIGHT_ENOUGH)
            oldest++;
        for (size_t i = oldest; i < next; i++)
            check_mark(viewer, &marks_to_see[i], picture, record.at_us);
    }
    return true;
}

static void check_viewer(void *context, size_t index)
{
    const struct quality_check *check = context;
    struct viewer_check *viewer = &check->viewers[index];
    struct area view = viewer->bot->strokes.area;
    struct reference_decoder *decoder =
        reference_decoder_create(check->reference.width, check->reference.height);
    list_marks(check, viewer);
    viewer->error = NAN;
    if (play_back(check, viewer, decoder))
        viewer->error = picture_mse(
            picture_crop(reference_decoder_picture(decoder), view.x, view.y, view.width, view.height),
            picture_crop(check->reference, view.x, view.y, view.width, view.height));
    buffer_free(&viewer->marks_to_see);
    reference_decoder_destroy(decoder);
}

static bool summarize(json_t *results, const struct quality_check *check)
{
    struct buffer delays_us = {0};
    double sum_db = 0, least_db = INFINITY;
    int count = 0;
    bool ok = true;
    for (struct viewer_check *viewer = check->viewers; viewer < check->viewers + check->count; viewer++) {
        double psnr_db = picture_psnr_db(viewer->error);
        ok &= isfinite(viewer->error);
        if (viewer->bot->options.host_key) {
            results_put(results, "projector_psnr_db", psnr_db);
        } else {
            count++;
            sum_db += psnr_db;
            least_db = fmin(least_db, psnr_db);
            buffer_append(&delays_us, viewer->delays_us.bytes, viewer->delays_us.size);
        }
        buffer_free(&viewer->delays_us);
    }
    results_put(results, "psnr_db", sum_db / count);
    results_put(results, "least_psnr_db", least_db);
    results_put_percentiles(results, "others", &delays_us);
    buffer_free(&delays_us);
    return ok;
}

bool quality_check_run(json_t *results, const struct harness *harness, uint32_t sheet,
                       const struct fetch_result *reference, struct error *error)
{
    struct pool *pool = pool_create(0, error);
    if (!pool)
        return false;
    struct quality_check check = {memory_new(harness->bot_count, sizeof *check.viewers),
                                  .reference_us = reference->sent_us};
    for (const struct bot *bot = harness->bots; bot < harness->bots + harness->bot_count; bot++)
        if (bot->options.records && bot->sheet == sheet)
            check.viewers[check.count++].bot = bot;
    const struct bot *first = check.viewers[0].bot;
    struct reference_decoder *decoder = reference_decoder_create(first->picture_width, first->picture_height);
    check.reference = reference_decoder_picture(decoder);
    bool ok = reference_decoder_draw_png(decoder, reference->body);
    if (ok) {
        pool_run(pool, check_viewer, &check, check.count);
        ok = summarize(results, &check);
    }
    reference_decoder_destroy(decoder);
    free(check.viewers);
    pool_destroy(pool);
    return ok || error_set(error, "the server sent a picture that cannot be decoded");
}
