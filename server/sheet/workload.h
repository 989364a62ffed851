// Sheets under a steady load, for measuring a back end.
#pragma once

#include "sheet/sheet.h"

enum { WORKLOAD_ROUND_TICKS = 32 }; // between looks at the clock; a whole number of an ink sheet's own rounds

struct workload {
    const char *kind;
    int width, height;
    const char *events;                // lines of a log, which set the sheet up
    void (*stir)(struct sheet *sheet); // gives the events of a tick; may be NULL
    int steps_per_tick;
    int warm_up_ticks; // until the load is steady
};

// Ink, all wet, under twelve circling brushes.
struct workload workload_flood(int width, int height);
// The same at 1920x1080, on a tilted board.
struct workload workload_tilted(void);
struct workload workload_ripple(void);
struct workload workload_quantum(void);

// A sheet that has run its first tick, which costs far more than the others. NULL on error.
struct sheet *workload_open(const struct workload *work, struct compute *compute, struct error *error);
// Runs some ticks, which a GPU may not have finished when it returns.
void workload_step(const struct workload *work, struct sheet *sheet, int ticks);
// Waits until the back end has finished them.
void workload_wait(struct sheet *sheet);
// Runs `ticks` ticks, or fewer if they outlast `limit_us`. Returns the mean microseconds of a tick.
double workload_time(const struct workload *work, struct sheet *sheet, int ticks, int64_t limit_us);
