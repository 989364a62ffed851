// Rebuilds a sheet's state at a tick, by loading the nearest keyframe and then simulating the log. It blocks,
// so it is for a background thread with a `struct compute` of its own.
//
// A keyframe that cannot be loaded is logged. If the sheet was made with the current model, simulating from
// further back gives exactly the same state, and the rebuild does that. With an older model it would give a
// different picture, so the rebuild fails.
#pragma once

#include "base/progress.h"
#include "event/log_reader.h"
#include "sheet/sheet.h"
#include "store/branch_reader.h"

// The sheet's state at a tick. The caller frees the snapshot. `progress` may be NULL.
bool rebuild_snapshot(const struct branch_reader *branch_reader, const struct sheet_spec *spec, uint32_t tick,
                      struct compute *compute, struct progress *progress, struct snapshot *snapshot,
                      struct error *error);

// ---- The same, a step at a time

struct rebuild {
    struct sheet *sheet; // of no use until it is `loaded`
    bool loaded;
    bool skipped_keyframe; // one could not be loaded, so it has started from further back
    bool lacks_keyframe;   // one could not be loaded, and the rebuild has failed for that reason
    // If set, it gets each event in place of the sheet.
    bool (*apply)(void *context, const struct event *event, struct error *error);
    void *context;

    const struct branch_reader *branch_reader;
    struct sheet_spec spec;
    struct compute *compute;
    uint32_t latest; // tick at which it may start
    struct keyframe_id keyframe;
    struct snapshot snapshot;
    bool has_snapshot;

    struct log_reader reader;
    uint32_t tick_offset; // added to the ticks that it reads, modulo 2^32
    struct event next;
    bool has_next;
};

// It will start at the latest usable keyframe up to that tick, or from a blank sheet. The reader must outlive
// it.
struct rebuild *rebuild_begin(const struct branch_reader *branch_reader, const struct sheet_spec *spec,
                              uint32_t tick, struct compute *compute);
// Does some tens of milliseconds of the loading.
bool rebuild_load(struct rebuild *rebuild, struct error *error);
// Both of those, until it is loaded. NULL on error.
struct rebuild *rebuild_open(const struct branch_reader *branch_reader, const struct sheet_spec *spec,
                             uint32_t tick, struct compute *compute, struct error *error);
// Loads a rebuild that has only been begun, and does the rest of rebuild_snapshot.
bool rebuild_finish(struct rebuild *rebuild, struct progress *progress, struct snapshot *snapshot,
                    struct error *error);
// Starts a log from its header. Takes the file. NULL on error.
struct rebuild *rebuild_open_log(FILE *log, struct compute *compute, struct error *error);
// Accepts NULL.
void rebuild_close(struct rebuild *rebuild);

// Continues with another branch's log in place of its own, shifted so that its tick `from` is the sheet's
// current tick.
bool rebuild_splice(struct rebuild *rebuild, const struct branch_reader *branch_reader, uint32_t from,
                    struct error *error);

// Applies the events of the sheet's tick and takes one step. A sheet at rest skips to its next event instead.
// It goes no further than `until`, which must be ahead.
bool rebuild_step(struct rebuild *rebuild, uint32_t until, struct error *error);
