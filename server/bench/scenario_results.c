#include "bench/scenario_results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "bench/results.h"

static double metric(const struct fetch_result *metrics, const char *name)
{
    char start[64];
    int length = snprintf(start, sizeof start, "\n%s ", name);
    const char *line = strstr((const char *)metrics->body.bytes, start);
    return line ? strtod(line + length, NULL) : NAN;
}

static double increase(const struct fetch_result *before, const struct fetch_result *after, const char *name)
{
    return metric(after, name) - metric(before, name);
}

// The slowest sheet's, as its painters or else its viewers saw it. A sheet's tick keeps time while it sleeps.
static double ticks_per_s(const struct harness *harness)
{
    double painted = NAN, watched = NAN;
    for (const struct bot *bot = harness->bots; bot < harness->bots + harness->bot_count; bot++) {
        watched = fmin(watched, bot_ticks_per_s(bot));
        if (bot->options.samples > 0 && bot->options.style != STROKES_PEN)
            painted = fmin(painted, bot_ticks_per_s(bot));
    }
    return isfinite(painted) ? painted : isfinite(watched) ? watched : 0;
}

static double mbit_per_s(const struct bot *bot, double seconds)
{
    return 8e-6 * (double)bot->stats.received_bytes / seconds;
}

static void put_projector(json_t *results, const struct bot *bot, double seconds)
{
    results_put(results, "projector_mbit", mbit_per_s(bot, seconds));
    if (bot->stats.thumbnails > 0)
        results_put(results, "thumbnails_per_s", bot->stats.thumbnails / seconds);
    if (bot->stats.frames > 0) {
        results_put(results, "projector_frames_per_s", bot_frames_per_s(bot));
        results_put(results, "projector_frame_width", bot->stats.frame_width);
    }
}

static void put_people(json_t *results, const struct harness *harness, double seconds)
{
    struct buffer latencies_us = {0};
    double count = 0, mbit = 0, most_mbit = 0, frames_per_s = 0, frame_width = 0, with_video = 0,
           refusals = 0;
    for (const struct bot *bot = harness->bots; bot < harness->bots + harness->bot_count; bot++) {
        if (bot->options.host_key || bot->options.style == STROKES_PEN)
            continue;
        count++;
        bot_add_latencies(bot, &latencies_us);
        mbit += mbit_per_s(bot, seconds);
        most_mbit = fmax(most_mbit, mbit_per_s(bot, seconds));
        frames_per_s += bot_frames_per_s(bot);
        frame_width += bot->stats.frame_width;
        with_video += 2 * bot->stats.video_frames > bot->stats.frames;
        refusals += bot->stats.refusals;
    }
    results_put_percentiles(results, "latency", &latencies_us);
    if (latencies_us.size > 0)
        results_put(results, "refused_events", refusals);
    results_put(results, "mbit_per_viewer", mbit / count);
    results_put(results, "most_mbit", most_mbit);
    if (frame_width > 0) {
        results_put(results, "frames_per_s", frames_per_s / count);
        results_put(results, "frame_width", frame_width / count);
        results_put(results, "viewers_with_video", with_video);
    }
    buffer_free(&latencies_us);
}

// The last tenth of each painter's latencies shows whether a queue has been growing.
static void put_scribbling(json_t *results, const struct harness *harness)
{
    struct buffer late_us = {0}, neighbour_us = {0}, freezes_us = {0};
    for (const struct bot *bot = harness->bots; bot < harness->bots + harness->bot_count; bot++) {
        buffer_append(&freezes_us, bot->stats.freezes_us.bytes, bot->stats.freezes_us.size);
        struct buffer all = {0};
        bot_add_latencies(bot, &all);
        size_t skipped = all.size / sizeof(int64_t) * 9 / 10 * sizeof(int64_t);
        if (bot->options.style == STROKES_PEN)
            buffer_append(&neighbour_us, all.bytes, all.size);
        else if (all.size > 0)
            buffer_append(&late_us, all.bytes + skipped, all.size - skipped);
        buffer_free(&all);
    }
    results_put_percentiles(results, "last_latency", &late_us);
    results_put_percentiles(results, "neighbour", &neighbour_us);
    results_put_percentiles(results, "freeze", &freezes_us);
    buffer_free(&late_us);
    buffer_free(&neighbour_us);
    buffer_free(&freezes_us);
}

void scenario_results_put(json_t *results, const struct harness *harness, const struct fetch_result *before,
                          const struct fetch_result *after)
{
    double seconds = (double)(after->received_us - before->received_us) / US_PER_S;
    double ticks = increase(before, after, "inkpond_ticks_total");
    results_put(results, "seconds", seconds);
    results_put(results, "ticks_per_s", ticks_per_s(harness));
    results_put(results, "step_ms", 1e3 * increase(before, after, "inkpond_step_seconds_total") / ticks);
    results_put(results, "shade_ms", 1e3 * increase(before, after, "inkpond_shade_seconds_total") / ticks);
    results_put(results, "events_per_s", increase(before, after, "inkpond_events_total") / seconds);
    results_put(results, "encoded_mpixels_per_s",
                1e-6 * increase(before, after, "inkpond_encoded_pixels_total") / seconds);
    results_put(results, "cpu_percent", 100 * increase(before, after, "process_cpu_seconds_total") / seconds);
    results_put(results, "peak_rss_mb", metric(after, "inkpond_peak_resident_bytes") / 1e6);
    put_people(results, harness, seconds);
    if (harness->bots->options.times_freezes)
        put_scribbling(results, harness);
    for (int i = 0; i < harness->bot_count; i++)
        if (harness->bots[i].options.host_key)
            put_projector(results, &harness->bots[i], seconds);
}
