// One quick pass over a log, with no simulation: who did something, when, and whether at a certain spot.
// It blocks, for about a second for each million events.
#pragma once

#include "room/history/progress.h"
#include "store/past.h"

// What one hand did.
struct trace {
    uint32_t who;
    uint32_t marks;       // strokes and other acts
    uint32_t first, last; // the ticks of its first and last events
    uint32_t here;        // when its latest mark at the spot began, or PAST_END
    bool open;            // it has a stroke under way at the end

    uint32_t began; // these are of its latest mark
    double x, y, reach;
    struct trace *next;
};

struct survey {
    const struct sheet_spec *spec;
    uint32_t from, until;
    bool has_spot;
    double x, y, radius; // in sheet pixels

    struct trace *traces; // the result, in no order
};

// The caller frees the survey, whatever this returns.
bool survey_run(struct survey *survey, const struct past *past, const struct progress *progress,
                struct error *error);
void survey_free(struct survey *survey);
