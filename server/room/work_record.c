#include "room/work_record.h"

#include <sys/param.h>

#include "base/clock.h"
#include "event/event.h"

enum {
    PERIOD_TICKS = TICKS_PER_S,
    MAX_GAP_PERIODS = 11, // a sheet that wakes jumps ten seconds at most
};

static size_t count_of(const struct work_record *record)
{
    return record->periods.size / sizeof(int64_t);
}

void work_record_add(struct work_record *record, uint32_t tick, int64_t work_us)
{
    size_t period = (tick - record->first_tick) / PERIOD_TICKS;
    if (count_of(record) == 0 || tick < record->first_tick || period > count_of(record) + MAX_GAP_PERIODS) {
        record->first_tick = tick;
        record->periods.size = period = 0;
    }
    while (count_of(record) <= period)
        buffer_append(&record->periods, &(int64_t){0}, sizeof(int64_t));
    record->periods.size = (period + 1) * sizeof(int64_t);
    ((int64_t *)record->periods.bytes)[period] += work_us;
}

bool work_record_covers(const struct work_record *record, uint32_t from)
{
    return count_of(record) > 0 && from >= record->first_tick;
}

double work_record_seconds(const struct work_record *record, uint32_t from, uint32_t until)
{
    uint32_t first = count_of(record) > 0 ? MIN(record->first_tick, until) : until;
    double seconds = from < first ? (double)(first - from) / TICKS_PER_S : 0;
    for (uint32_t tick = MAX(from, first), ticks; tick < until; tick += ticks) {
        size_t period = (tick - first) / PERIOD_TICKS;
        if (period >= count_of(record))
            break;
        ticks = MIN(until - tick, PERIOD_TICKS - (tick - first) % PERIOD_TICKS);
        seconds += (double)((const int64_t *)record->periods.bytes)[period] * ticks / PERIOD_TICKS / US_PER_S;
    }
    return seconds;
}

void work_record_free(struct work_record *record)
{
    buffer_free(&record->periods);
}
