#include "bench/scenario_results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "bench/results.h"

static double metric(const struct http_response *metrics, const char *name)
{
    char start[64];
    int length = snprintf(start, sizeof start, "\n%s ", name);
    const char *line = strstr((const char *)metrics->body.bytes, start);
    return line ? strtod(line + length, NULL) : NAN;
}

static double growth(const struct http_response *before, const struct http_response *after, const char *name)
{
    return metric(after, name) - metric(before, name);
}

// The slowest sheet's, as its painters or else its viewers saw it. A sheet's tick keeps time while it sleeps.
static double ticks_per_s(const struct stage *stage)
{
    double painted = NAN, sum = 0;
    for (const struct bot *bot = stage->bots; bot < stage->bots + stage->bot_count; bot++) {
        sum += bot_ticks_per_s(bot);
        if (bot->part.samples > 0)
            painted = fmin(painted, bot_ticks_per_s(bot));
    }
    return isfinite(painted) ? painted : isfinite(sum) ? sum / stage->bot_count : 0;
}

static double mbit_per_s(const struct bot *bot, double seconds)
{
    return 8e-6 * (double)bot->figures.received_bytes / seconds;
}

static void put_projector(json_t *figures, const struct bot *bot, double seconds)
{
    figures_put(figures, "projector_mbit", mbit_per_s(bot, seconds));
    if (bot->figures.thumbnails > 0)
        figures_put(figures, "thumbnails_per_s", bot->figures.thumbnails / seconds);
    if (bot->figures.frames > 0) {
        figures_put(figures, "projector_frames_per_s", bot_frames_per_s(bot));
        figures_put(figures, "projector_frame_width", bot->figures.frame_width);
    }
}

static void put_people(json_t *figures, const struct stage *stage, double seconds)
{
    struct buffer latencies_us = {0};
    double count = 0, mbit = 0, most_mbit = 0, frames_per_s = 0, frame_width = 0, refusals = 0;
    for (const struct bot *bot = stage->bots; bot < stage->bots + stage->bot_count; bot++) {
        if (bot->part.host_key)
            continue;
        count++;
        bot_add_latencies(bot, &latencies_us);
        mbit += mbit_per_s(bot, seconds);
        most_mbit = fmax(most_mbit, mbit_per_s(bot, seconds));
        frames_per_s += bot_frames_per_s(bot);
        frame_width += bot->figures.frame_width;
        refusals += bot->figures.refusals;
    }
    figures_put_spread(figures, "latency", &latencies_us);
    if (latencies_us.size > 0)
        figures_put(figures, "refused_events", refusals);
    figures_put(figures, "mbit_per_viewer", mbit / count);
    figures_put(figures, "most_mbit", most_mbit);
    if (frame_width > 0) {
        figures_put(figures, "frames_per_s", frames_per_s / count);
        figures_put(figures, "frame_width", frame_width / count);
    }
    buffer_free(&latencies_us);
}

void report_put(json_t *figures, const struct stage *stage, const struct http_response *before,
                const struct http_response *after)
{
    double seconds = (double)(after->heard_us - before->heard_us) / US_PER_S;
    double ticks = growth(before, after, "inkpond_ticks_total");
    figures_put(figures, "seconds", seconds);
    figures_put(figures, "ticks_per_s", ticks_per_s(stage));
    figures_put(figures, "step_ms", 1e3 * growth(before, after, "inkpond_step_seconds_total") / ticks);
    figures_put(figures, "shade_ms", 1e3 * growth(before, after, "inkpond_shade_seconds_total") / ticks);
    figures_put(figures, "events_per_s", growth(before, after, "inkpond_events_total") / seconds);
    figures_put(figures, "encoded_mpixels_per_s",
                1e-6 * growth(before, after, "inkpond_encoded_pixels_total") / seconds);
    figures_put(figures, "cpu_percent", 100 * growth(before, after, "process_cpu_seconds_total") / seconds);
    figures_put(figures, "peak_rss_mb", metric(after, "inkpond_peak_resident_bytes") / 1e6);
    put_people(figures, stage, seconds);
    for (int i = 0; i < stage->bot_count; i++)
        if (stage->bots[i].part.host_key)
            put_projector(figures, &stage->bots[i], seconds);
}
