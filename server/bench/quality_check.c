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
enum { LIGHT_ENOUGH = 100 };               // of 255: on a darker ground, black cannot be told

// Another's mark, on its way to one viewer. It shows once its place is half as light as it was.
struct sighting {
    struct bot_mark mark;
    int ground; // 0 once it is settled
};

struct viewing {
    const struct bot *bot;
    struct buffer sightings, delays_us;
    double error; // mean squared, or not finite if an update was unsound
};

struct review {
    struct viewing *viewings;
    int count;
    struct picture truth;
    int64_t truth_us;
};

static int oldest_first(const void *a, const void *b)
{
    int64_t first = ((const struct sighting *)a)->mark.sent_us,
            second = ((const struct sighting *)b)->mark.sent_us;
    return (first > second) - (first < second);
}

static void list_sightings(const struct review *review, struct viewing *viewing)
{
    struct area view = viewing->bot->doodle.area;
    for (const struct viewing *other = review->viewings; other < review->viewings + review->count; other++) {
        struct buffer list = other->bot->figures.marks;
        const struct bot_mark *marks = (const struct bot_mark *)list.bytes;
        for (size_t i = 0; i < list.size / sizeof *marks && other != viewing; i++)
            if (marks[i].x > view.x && marks[i].x < view.x + view.width - 1 && marks[i].y > view.y &&
                marks[i].y < view.y + view.height - 1 && marks[i].sent_us < review->truth_us - UNSEEN_US)
                buffer_append(&viewing->sightings, &(struct sighting){marks[i], 0}, sizeof(struct sighting));
    }
    if (viewing->sightings.size > 0)
        qsort(viewing->sightings.bytes, viewing->sightings.size / sizeof(struct sighting),
              sizeof(struct sighting), oldest_first);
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

static void look(struct viewing *viewing, struct sighting *sighting, struct picture picture, int64_t now_us)
{
    int64_t delay_us = MIN(now_us - sighting->mark.sent_us, UNSEEN_US);
    if (sighting->ground >= LIGHT_ENOUGH &&
        (delay_us == UNSEEN_US || 2 * lightness_at(picture, sighting->mark) < sighting->ground)) {
        buffer_append(&viewing->delays_us, &delay_us, sizeof delay_us);
        sighting->ground = 0;
    }
}

static bool play_back(const struct review *review, struct viewing *viewing, struct reference_decoder *decoder)
{
    struct picture picture = reference_decoder_picture(decoder);
    struct sighting *sightings = (struct sighting *)viewing->sightings.bytes;
    size_t count = viewing->sightings.size / sizeof *sightings, oldest = 0, next = 0;
    struct buffer recording = viewing->bot->recording;
    struct bot_receipt receipt;
    for (size_t at = 0; at < recording.size; at += sizeof receipt + receipt.size) {
        memcpy(&receipt, recording.bytes + at, sizeof receipt);
        if (receipt.at_us > review->truth_us)
            break;
        for (; next < count && sightings[next].mark.sent_us < receipt.at_us; next++)
            sightings[next].ground = lightness_at(picture, sightings[next].mark);
        if (!reference_decoder_draw(decoder, recording.bytes + at + sizeof receipt, receipt.size))
            return false;
        while (oldest < next && sightings[oldest].ground < LIGHT_ENOUGH)
            oldest++;
        for (size_t i = oldest; i < next; i++)
            look(viewing, &sightings[i], picture, receipt.at_us);
    }
    return true;
}

static void review_one(void *context, size_t index)
{
    const struct review *review = context;
    struct viewing *viewing = &review->viewings[index];
    struct area view = viewing->bot->doodle.area;
    struct reference_decoder *decoder = reference_decoder_create(review->truth.width, review->truth.height);
    list_sightings(review, viewing);
    viewing->error = NAN;
    if (play_back(review, viewing, decoder))
        viewing->error = picture_mse(
            picture_crop(reference_decoder_picture(decoder), view.x, view.y, view.width, view.height),
            picture_crop(review->truth, view.x, view.y, view.width, view.height));
    buffer_free(&viewing->sightings);
    reference_decoder_destroy(decoder);
}

static bool sum_up(json_t *figures, const struct review *review)
{
    struct buffer delays_us = {0};
    double sum_db = 0, least_db = INFINITY;
    int count = 0;
    bool sound = true;
    for (struct viewing *viewing = review->viewings; viewing < review->viewings + review->count; viewing++) {
        double psnr_db = picture_psnr_db(viewing->error);
        sound &= isfinite(viewing->error);
        if (viewing->bot->part.host_key) {
            figures_put(figures, "projector_psnr_db", psnr_db);
        } else {
            count++;
            sum_db += psnr_db;
            least_db = fmin(least_db, psnr_db);
            buffer_append(&delays_us, viewing->delays_us.bytes, viewing->delays_us.size);
        }
        buffer_free(&viewing->delays_us);
    }
    figures_put(figures, "psnr_db", sum_db / count);
    figures_put(figures, "least_psnr_db", least_db);
    figures_put_spread(figures, "others", &delays_us);
    buffer_free(&delays_us);
    return sound;
}

bool review_put(json_t *figures, const struct stage *stage, uint32_t sheet, const struct http_response *truth,
                struct error *error)
{
    struct pool *pool = pool_create(0, error);
    if (!pool)
        return false;
    struct review review = {memory_new(stage->bot_count, sizeof *review.viewings),
                            .truth_us = truth->asked_us};
    for (const struct bot *bot = stage->bots; bot < stage->bots + stage->bot_count; bot++)
        if (bot->part.records && bot->sheet == sheet)
            review.viewings[review.count++].bot = bot;
    const struct bot *first = review.viewings[0].bot;
    struct reference_decoder *decoder = reference_decoder_create(first->picture_width, first->picture_height);
    review.truth = reference_decoder_picture(decoder);
    bool sound = reference_decoder_draw_png(decoder, truth->body);
    if (sound) {
        pool_run(pool, review_one, &review, review.count);
        sound = sum_up(figures, &review);
    }
    reference_decoder_destroy(decoder);
    free(review.viewings);
    pool_destroy(pool);
    return sound || error_set(error, "the server sent a picture that cannot be decoded");
}
