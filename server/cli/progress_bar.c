#include "cli/progress_bar.h"

#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"

enum { BAR_COLUMNS = 30 };
static const int64_t REDRAW_US = 100 * US_PER_MS;
static const int64_t ESTIMATE_AFTER_US = 2 * US_PER_S; // any sooner, it jumps about
static const char ERASE_LINE[] = "\r\033[K";

void progress_bar_update(struct progress_bar *progress, int64_t done)
{
    int64_t now_us = clock_now_us();
    if (now_us < progress->drawn_us + REDRAW_US || !isatty(STDERR_FILENO))
        return;
    progress->drawn_us = now_us;
    if (!progress->started_us)
        progress->started_us = now_us;
    if (progress->total == 0) {
        fprintf(stderr, "%s%s %lld", ERASE_LINE, progress->label, (long long)done);
        return;
    }

    double fraction = (double)done / progress->total;
    char bar[BAR_COLUMNS + 1] = "", estimate[32] = "";
    for (int i = 0; i < BAR_COLUMNS; i++)
        bar[i] = i < (int)(fraction * BAR_COLUMNS) ? '#' : '-';
    int64_t spent_us = now_us - progress->started_us;
    if (done > 0 && spent_us > ESTIMATE_AFTER_US) {
        long long left_s = (long long)(spent_us * (1 - fraction) / fraction) / US_PER_S;
        snprintf(estimate, sizeof estimate, "  %lld:%02lld left", left_s / 60, left_s % 60);
    }
    fprintf(stderr, "%s%s [%s] %3d%%%s", ERASE_LINE, progress->label, bar, (int)(100 * fraction), estimate);
}

void progress_bar_end(struct progress_bar *progress)
{
    if (progress->drawn_us)
        fputs(ERASE_LINE, stderr);
    progress->drawn_us = 0;
}
