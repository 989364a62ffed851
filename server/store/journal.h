// A room file's changes, on their way to the storage thread. No call blocks. Changes that cannot be written
// wait in order, and are tried again with the next ones.
#pragma once

#include "base/worker.h"
#include "store/room_file.h"

struct journal;

// Takes the file, which from now on only jobs on `storage` may touch.
struct journal *journal_create(struct room_file *file, struct worker *storage);
// Once `storage` has stopped: tries once more, and closes the file. False if changes were lost.
bool journal_destroy(struct journal *journal);

// From any thread. Takes a buffer of `struct change`, which are written together or not at all. An empty one
// just tries again.
void journal_submit(struct journal *journal, struct buffer changes);
// Whether the last attempt to write failed.
bool journal_is_failing(const struct journal *journal);
// Whether submitted changes are still unwritten.
bool journal_is_behind(const struct journal *journal);
// Whether so much is unwritten that painting must stop.
bool journal_is_full(const struct journal *journal);

// For jobs on the storage thread.
struct room_file *journal_file(struct journal *journal);
