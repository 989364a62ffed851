// Scans a log without simulating it, to find whose marks are visible, since when, and whether at a given
// spot. It blocks, for about a second for each million events.
#pragma once

#include "base/progress.h"
#include "history/mark_tally.h"
#include "store/branch_reader.h"

struct log_scan {
    const struct sheet_spec *spec;
    uint32_t from, until;
    bool has_spot;
    double x, y, radius; // in sheet pixels
    // If set, it is called with each event's effect, in the log's order.
    void (*visit)(void *context, const struct event_effect *effect);
    void *context;

    struct tally tally; // the result
};

// The caller frees the log scan, whatever this returns.
bool log_scan_run(struct log_scan *scan, const struct branch_reader *branch_reader,
                  const struct progress *progress, struct error *error);
// Goes on from where a scan ended, up to a later tick. The tally's totals are not brought up to date.
bool log_scan_continue(struct log_scan *scan, uint32_t until, const struct branch_reader *branch_reader,
                       const struct progress *progress, struct error *error);
void log_scan_free(struct log_scan *scan);
