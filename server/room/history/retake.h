// Records a new branch away from the room: it simulates a log, and writes the batches, keyframes and track
// that a live sheet would. The branch is a draft, which the room then adopts or drops. Every call blocks.
#pragma once

#include "room/history/rebuild.h"
#include "room/history/recorder.h"

struct retake {
    // The caller sets these, and zeroes the rest.
    struct rebuild *rebuild; // at the branch's fork. Its `apply` leads to retake_apply
    struct write_queue *write_queue;
    struct progress *progress;
    uint32_t counted_from; // the tick at which progress is 0

    const bool *kept, *kept_end; // see retake_select
    struct batch_record batch;
    struct recorder *recorder;
    uint32_t keyframe_tick;
    int64_t keyframe_us;
};

// Brings a rebuild that has just been opened to the fork, as the first part of the way to `until`.
bool retake_approach(struct retake *retake, uint32_t fork, uint32_t until, struct error *error);
// `kept` has a bool for each event that the rebuild has yet to apply, and must outlive the run.
void retake_select(struct retake *retake, const struct buffer *kept);
// Applies an event and logs it. A refused one leaves no trace.
bool retake_apply(struct retake *retake, const struct event *event, struct error *error);
// Gives the branch its id, and simulates until that tick. On success the file holds all of it.
bool retake_run(struct retake *retake, struct branch_record *branch, uint32_t until, struct error *error);
