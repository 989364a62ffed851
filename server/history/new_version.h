// Builds a new version of a sheet: its state, and the branch that continues from that state. This is the work
// of a host's job (protocol/history.md). Every call blocks, so it is for a background thread.
#pragma once

#include "history/growing_log.h"
#include "history/history_source.h"
#include "history/shared_snapshot.h"
#include "store/write_queue.h"

struct new_version {
    // What to work with.
    struct compute *compute;
    struct write_queue *write_queue;

    // What is asked for. Each function reads only the fields that its comment names.
    uint32_t tick, earlier_version;
    struct buffer hands; // the `who`, as uint32_t, of each hand whose marks are to be removed
    FILE *log;           // an uploaded one
    struct growing_log growing_log;

    // The result. The caller creates `state`, and sets `spec` unless it is an upload.
    struct sheet_spec spec;
    struct shared_snapshot *state;
    struct branch_record branch; // with an id if it has been written as a draft
    struct error warning;
};

typedef bool new_version_fn(struct new_version *version, const struct history_source *source,
                            struct error *error);

// The state at `tick`.
new_version_fn new_version_rewind;
// The state in which `earlier_version` was left, or with 0 the version before the current one.
new_version_fn new_version_restore;
// The state before the current version's rewind or removal, with everything that has been painted since.
new_version_fn new_version_take_back;
// The state at the end of `growing_log`, as if `hands` had made no marks since `tick`. Those hands must add
// nothing to that log. Other strokes may be under way at its end.
new_version_fn new_version_remove_marks;
// The state at the end of `log`, which it takes over. Errors read "LINE: cause".
new_version_fn new_version_upload;

// An upload is stored as two branches, so that its events can be told from those that the room adds. Users do
// not see the first of them as a version.
bool branch_is_version(const struct branch_record *branch);
// The tick from which a version has work that no earlier one has.
uint32_t version_began(const struct branch_record *branch);
// Scans the log up to that tick, and sets the state's `open_hands` and `has_foreign_hands`.
bool find_hands_at_tick(const struct branch_reader *reader, const struct sheet_spec *spec, uint32_t tick,
                        const struct progress *progress, struct shared_snapshot *state, struct error *error);
