#include "net/metrics.h"

#include <stdio.h>
#include <sys/resource.h>

#include "base/clock.h"
#include "base/memory.h"

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / US_PER_S;
}

void metrics_print(const struct network *network, struct buffer *text)
{
    struct server *server = network->server;
    const struct metrics *metrics = &server->metrics;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    const struct {
        const char *name, *type, *help;
        double value;
    } rows[] = {
        {"inkpond_rooms", "gauge", "Rooms in the data folder.", directory_count(server->directory)},
        {"inkpond_open_rooms", "gauge", "Rooms in memory.", metrics->open_rooms},
        {"inkpond_failing_rooms", "gauge", "Rooms that cannot be saved just now.", metrics->failing_rooms},
        {"inkpond_tick_seconds", "gauge", "The longest that one tick of all sheets took in the last second.",
         (double)metrics->round_us / US_PER_S},
        {"inkpond_busy_ratio", "gauge", "The share of the last second for which the simulation worked.",
         (double)metrics->busy_percent / 100},
        {"inkpond_backlog_requests", "gauge", "Requests that wait for the simulation.", metrics->backlog},
        {"inkpond_backlog_bytes", "gauge", "Copies that wait to be compressed.", server->copied_bytes},
        {"inkpond_http_requests", "gauge", "HTTP requests under way, this one included.",
         server->http.request_count},
        {"inkpond_throttled_total", "counter", "Codes refused because too many wrong ones were tried.",
         network->refused_guesses},
        {"inkpond_people", "gauge", "Pages that have joined a room.", metrics->people},
        {"inkpond_connections", "gauge", "Open WebSockets.", network->websocket_count},
        {"inkpond_loaded_sheets", "gauge", "Sheets that are in memory.", metrics->loaded_sheets},
        {"inkpond_awake_sheets", "gauge", "Sheets that are being stepped.", metrics->awake_sheets},
        {"inkpond_ticks_total", "counter", "Steps taken, over all sheets.", metrics->ticks},
        {"inkpond_late_ticks_total", "counter", "Steps taken so late that time was given up.",
         metrics->late_ticks},
        {"inkpond_step_seconds_total", "counter", "Time spent stepping.",
         (double)metrics->step_us / US_PER_S},
        {"inkpond_shade_seconds_total", "counter", "Time spent shading.",
         (double)metrics->shade_us / US_PER_S},
        {"inkpond_events_total", "counter", "Events applied.", metrics->events},
        {"inkpond_encoded_pixels_total", "counter", "Pixels encoded for viewers.",
         (double)streamer_encoded_pixels(server->streamer)},
        {"inkpond_sent_bytes_total", "counter", "Payload sent to clients.", network->sent_bytes},
        {"inkpond_peak_resident_bytes", "gauge", "The most memory that the process has held.",
         usage.ru_maxrss * 1024.0},
        {"inkpond_memory_budget_bytes", "gauge", "The memory that the server keeps within.",
         server->memory.limit},
        {"inkpond_memory_refusals_total", "counter", "Requests refused for lack of memory.",
         server->memory.refusals},
        {"process_cpu_seconds_total", "counter", "User and system time of the process.",
         seconds(usage.ru_utime) + seconds(usage.ru_stime)},
    };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        char lines[512];
        snprintf(lines, sizeof lines, "# HELP %s %s\n# TYPE %s %s\n%s %.15g\n", rows[i].name, rows[i].help,
                 rows[i].name, rows[i].type, rows[i].name, rows[i].value);
        buffer_append_text(text, lines);
    }
}
