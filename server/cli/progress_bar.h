// A progress bar on standard error, if that is a terminal.
#pragma once

#include <stdint.h>

struct progress_bar {
    const char *label; // set this and the total, and zero the rest
    int64_t total;     // 0 if it is not known
    int64_t started_us, drawn_us;
};

// Cheap enough to call for every frame.
void progress_bar_update(struct progress_bar *progress, int64_t done);
// Leaves the line empty.
void progress_bar_end(struct progress_bar *progress);
