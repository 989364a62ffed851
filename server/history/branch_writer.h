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
    uint32_t counted_from; // the tick at which progress is 0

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
