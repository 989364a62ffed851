#include "bench/results.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"

void results_put(json_t *results, const char *name, double value)
{
    if (isfinite(value))
        json_object_set_new(results, name, json_real(round(value * 100) / 100));
}

static int ascending(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

void results_put_percentiles(json_t *results, const char *name, struct buffer *times)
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
        results_put(results, key, (double)time_us / US_PER_MS);
    }
}
