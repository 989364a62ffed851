// The room's side of a removal of marks, during which painting goes on. It gives the job what has been
// painted meanwhile, round by round, and holds the sheet for the last round. It owns each live sheet's
// `removal`.
//
// A job that does not gain on the painters would never get to a last round, so they are then paused for the
// rest of it.
#pragma once

#include "history/growing_log.h"
#include "room/room.h"

// A job keeps painting going only if it is this much faster than the sheet gives it new work.
#define CATCH_UP_LEAST_LEAD 1.1
// For how long its speed is measured, which evens out the time that it spends on keyframes.
enum { CATCH_UP_SAMPLE_S = 10 };

struct catch_up {
    // For the job's reports.
    double progress;
    double seconds_left; // negative until the job's speed is known

    struct growing_log *log;
    int64_t round_us, held_us; // when this round began, and when the hold did
    struct {
        int64_t us; // 0 until the job has begun to simulate
        uint32_t reached, live_tick;
    } first, sample;          // how far the job and the sheet were then, and when its speed was last measured
    double speed, load;       // the seconds of work that the job does in a second, and that the sheet adds
    struct buffer open_hands; // the `who`, as uint32_t, of each stroke that was under way at the hold
};

// Stops that person from painting on the sheet. Call it before the job's task is started.
void catch_up_start(struct catch_up *catch_up, struct room *room, struct live_sheet *live, uint32_t person,
                    struct growing_log *log);
// Call it often while the task runs.
void catch_up_run(struct catch_up *catch_up, struct room *room, struct live_sheet *live);
// Appends the `who` of each stroke that has ended since the hold, and so is still under way in the job's
// result.
void catch_up_list_ended_strokes(const struct catch_up *catch_up, const struct room *room,
                                 const struct live_sheet *live, struct buffer *hands);
// Lets everyone paint again. `live` is NULL if the sheet has been removed.
void catch_up_end(struct catch_up *catch_up, struct live_sheet *live);
