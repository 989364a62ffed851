// One quick pass over a log, with no simulation: whose marks show, since when, and whether at a certain spot.
// It blocks, for about a second for each million events.
#pragma once

#include "base/progress.h"
#include "history/mark_tally.h"
#include "store/branch_reader.h"

struct log_scan {
    const struct sheet_spec *spec;
    uint32_t from, until;
    bool has_spot;
    double x, y, radius; // in sheet pixels
    // If set, it hears what each event did, in the log's order.
    void (*visit)(void *context, const struct effect *effect);
    void *context;

    struct tally tally; // the result
};

// The caller frees the log scan, whatever this returns.
bool log_scan_run(struct log_scan *scan, const struct branch_reader *branch_reader,
                  const struct progress *progress, struct error *error);
void log_scan_free(struct log_scan *scan);
