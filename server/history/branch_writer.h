// Writes a new branch in the background: it simulates a log, and stores the batches, keyframes and track that
// a live sheet would. The branch is a draft, which the room then adopts or drops. Every call blocks.
#pragma once

#include "history/rebuild.h"
#include "history/track_writer.h"

struct branch_writer {
    // The caller sets these, and zeroes the rest.
    struct rebuild *rebuild; // at the branch's fork. Its `apply` leads to branch_writer_apply
    struct write_queue *write_queue;
    struct progress *progress;
    uint32_t counted_from;     // the tick at which progress is 0
    _Atomic uint32_t *reached; // optional: it is set to the sheet's tick after each step
    bool skips_keyframes;      // set it while someone is waiting to paint

    const bool *kept, *kept_end; // see branch_writer_select
    struct batch_record batch;
    struct track_writer *track_writer;
    uint32_t keyframe_tick;
    int64_t keyframe_us;
};

// Simulates a newly opened rebuild up to the fork. Progress counts this as the first part of the way to
// `until`.
bool branch_writer_run_to_fork(struct branch_writer *writer, uint32_t fork, uint32_t until,
                               struct error *error);
// `kept` has a bool for each event that the rebuild has yet to apply, and must outlive the run.
void branch_writer_select(struct branch_writer *writer, const struct buffer *kept);
// Applies an event and logs it. A refused event is not logged.
bool branch_writer_apply(struct branch_writer *writer, const struct event *event, struct error *error);
// Gives the branch its id, and simulates until that tick. On success the file holds all of it.
bool branch_writer_run(struct branch_writer *writer, struct branch_record *branch, uint32_t until,
                       struct error *error);

// ---- The same in parts, for a log that is still growing

void branch_writer_begin(struct branch_writer *writer, struct branch_record *branch);
bool branch_writer_advance(struct branch_writer *writer, uint32_t until, struct error *error);
// Call it once after branch_writer_begin, with whether all has gone well, which it returns unless it fails
// itself.
bool branch_writer_end(struct branch_writer *writer, bool ok, struct error *error);
// Waits until the queue has written up to that position and is not backed up: its memory is meant for live
// events. It also returns once the work is cancelled.
bool branch_writer_wait_for_disk(const struct branch_writer *writer, uint64_t position, struct error *error);
