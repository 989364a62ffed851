#include "bench/results.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"

void figures_put(json_t *figures, const char *name, double value)
{
    if (isfinite(value))
        json_object_set_new(figures, name, json_real(round(value * 100) / 100));
}

static int ascending(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

void figures_put_spread(json_t *figures, const char *name, struct buffer *times)
{
    static const size_t PERCENTS[] = {50, 95, 99};
    int64_t *sorted = (int64_t *)times->bytes;
    size_t count = times->size / sizeof *sorted;
    if (count == 0)
        return;
    qsort(sorted, count, sizeof *sorted, ascending);
    for (int i = 0; i < COUNT_OF(PERCENTS); i++) {
        char key[64];
        snprintf(key, sizeof key, "%s_p%zu_ms", name, PERCENTS[i]);
        int64_t time_us = sorted[count * PERCENTS[i] / 100];
        figures_put(figures, key, (double)time_us / US_PER_MS);
    }
}
