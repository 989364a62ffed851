#include "bench/wave_quality.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "bench/results.h"
#include "compute/compute.h"
#include "sheet/playback.h"
#include "stream/psnr.h"
#include "stream/reference_decoder.h"
#include "stream/update.h"

struct quality {
    double sum_db, least_db;
    int frames;
};

static bool compare_frames(const struct bot *bot, struct playback *playback, struct sheet *sheet,
                           int64_t from_us, struct quality *quality, struct error *error)
{
    struct reference_decoder *decoder = reference_decoder_create(bot->picture_width, bot->picture_height);
    struct recorded_update record;
    bool ok = true;
    for (size_t at = 0; ok && at < bot->recording.size; at += sizeof record + record.size) {
        memcpy(&record, bot->recording.bytes + at, sizeof record);
        const uint8_t *update = bot->recording.bytes + at + sizeof record;
        struct update_header header;
        update_read_header(update, record.size, &header);
        if (header.sheet != bot->sheet)
            continue;
        ok = reference_decoder_draw(decoder, update, record.size) ||
             error_set(error, "the server sent a picture that cannot be decoded");
        if (ok && record.at_us >= from_us && (ok = playback_run(playback, sheet, header.tick, error))) {
            double psnr_db =
                picture_psnr_db(picture_mse(reference_decoder_picture(decoder), sheet_picture(sheet)));
            *quality = (struct quality){quality->sum_db + psnr_db, fmin(quality->least_db, psnr_db),
                                        quality->frames + 1};
        }
    }
    reference_decoder_destroy(decoder);
    return ok;
}

static bool check_viewer(json_t *results, const struct bot *bot, struct compute *compute, struct buffer log,
                         int64_t from_us, struct error *error)
{
    struct playback playback = {.reader.file = fmemopen(log.bytes, log.size, "r")};
    struct sheet_spec spec;
    struct quality quality = {.least_db = INFINITY};
    struct sheet *sheet =
        playback_read_spec(&playback, &spec, error) ? sheet_create(compute, &spec, error) : NULL;
    bool ok = sheet && compare_frames(bot, &playback, sheet, from_us, &quality, error);
    if (ok) {
        bool is_projector = bot->options.host_key;
        results_put(results, is_projector ? "projector_psnr_db" : "psnr_db", quality.sum_db / quality.frames);
        results_put(results, is_projector ? "projector_least_psnr_db" : "least_psnr_db", quality.least_db);
    }
    sheet_destroy(sheet);
    fclose(playback.reader.file);
    playback_free(&playback);
    return ok;
}

bool wave_quality_run(json_t *results, const struct harness *harness, struct buffer log, int64_t from_us,
                      struct error *error)
{
    struct compute *compute = compute_create(&(struct compute_options){0}, error);
    bool ok = compute;
    for (const struct bot *bot = harness->bots; ok && bot < harness->bots + harness->bot_count; bot++)
        ok = !bot->options.records || check_viewer(results, bot, compute, log, from_us, error);
    compute_destroy(compute);
    return ok;
}
