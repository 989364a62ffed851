// The work behind a job (job.h): each of these makes a state, and the branch that leads on from it. They run
// on a background task's thread.
#pragma once

#include "room/background_task.h"
#include "room/state_load.h"

struct revision {
    // What is asked. Each kind of work reads its own.
    uint32_t tick, version;
    struct buffer hands; // the `who`, as uint32_t, of each hand whose marks are to go
    FILE *log;           // uploaded

    // What comes of it.
    struct sheet_spec spec;
    struct moment *moment;
    struct branch_record branch; // with an id if it has been written as a draft
    struct error warning;
};

typedef bool revision_fn(struct revision *revision, struct background_task *task,
                         const struct branch_reader *branch_reader, struct compute *compute,
                         struct error *error);

// The state at `tick`.
revision_fn revision_rewind;
// The state in which `version` was left, or with 0 the one before the present.
revision_fn revision_restore;
// The state in which the present version's rewind or removal found the sheet, and then what has been done
// since.
revision_fn revision_take_back;
// The state now, had `hands` made no marks since `tick`.
revision_fn revision_remove_marks;
// The state at the end of `log`, which it takes. Errors read "LINE: cause".
revision_fn revision_upload;

// An upload is two branches, so that the events which came with it can be told from the room's own. The
// first is no version of its own.
bool revision_is_version(const struct branch_record *branch);
// The tick from which a version has work that no earlier one has.
uint32_t revision_began(const struct branch_record *branch);
// Fills in what a moment at that tick says of hands.
bool revision_find_hands(const struct branch_reader *branch_reader, const struct sheet_spec *spec,
                         uint32_t tick, const struct progress *progress, struct moment *moment,
                         struct error *error);
