// A file that appears whole or not at all. It is written beside its place under another name, then renamed,
// so that a failure or Ctrl-C leaves what was there before. One at a time, on the main thread.
#pragma once

#include <limits.h>
#include <stdio.h>

#include "base/error.h"

struct draft {
    FILE *file;       // NULL unless it is open
    const char *path; // the caller's
};

bool draft_open(struct draft *draft, const char *path, struct error *error);
// Closes it and puts it in its place. On failure it is discarded.
bool draft_keep(struct draft *draft, struct error *error);
// Does nothing unless it is open.
void draft_discard(struct draft *draft);

// Makes a folder, unless it is there already.
bool draft_make_folder(const char *path, struct error *error);
