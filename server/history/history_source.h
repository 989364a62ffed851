// What background work on a sheet's history is given: where to read it, and where to report progress.
#pragma once

#include "base/progress.h"
#include "store/branch_reader.h"

// All of it is borrowed.
struct history_source {
    const struct sheet_record *sheet;
    const struct branch_reader *reader; // of the sheet's current branch
    uint32_t end;                       // the sheet's tick when the work was asked for
    struct progress *progress;
};
