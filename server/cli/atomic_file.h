// A file that appears whole or not at all. It is written beside its place under another name, then renamed,
// so that a failure or Ctrl-C leaves what was there before. One at a time, on the main thread.
#pragma once

#include <limits.h>
#include <stdio.h>

#include "base/error.h"

struct atomic_file {
    FILE *file;       // NULL unless it is open
    const char *path; // the caller's
};

bool atomic_file_open(struct atomic_file *file, const char *path, struct error *error);
// Closes it and puts it in its place. On failure it is discarded.
bool atomic_file_commit(struct atomic_file *file, struct error *error);
// Does nothing unless it is open.
void atomic_file_discard(struct atomic_file *file);
