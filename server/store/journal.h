// A room file's changes, on their way to the storage thread. Any thread may call these, and none waits unless
// it says so. Changes that cannot be written wait in order, and are tried again with the next ones. They also
// wait while the file is scrubbed of a removed photo or sheet.
#pragma once

#include "base/worker.h"
#include "store/room_file.h"

struct journal;

// How the file stands to its limit. The journal writes all that it is given regardless, so nothing is lost.
enum space { SPACE_AMPLE, SPACE_SHORT, SPACE_SPENT };

// Blocks, and takes the file, which from now on only jobs on `storage` may touch.
struct journal *journal_create(struct room_file *file, int64_t limit_bytes, struct worker *storage);
// Once `storage` has run its jobs: tries once more, and closes the file. False if changes were lost.
bool journal_destroy(struct journal *journal);

// Takes a buffer of `struct change`, which are written together or not at all. An empty one just tries again.
void journal_submit(struct journal *journal, struct buffer changes);
void journal_submit_one(struct journal *journal, struct change change);
// Compresses the snapshot, which takes a while, and empties it. A keyframe gives way to all other changes,
// and is dropped if it cannot be written: it is large, and the log can make it again.
void journal_submit_keyframe(struct journal *journal, uint32_t branch, struct snapshot *snapshot);

// An id that no branch of the file has had.
uint32_t journal_new_branch(struct journal *journal);

// A mark stands for all that has been submitted so far, but keyframes. Once that is written, other
// connections to the file see it.
uint64_t journal_mark(const struct journal *journal);
bool journal_has_written(const struct journal *journal, uint64_t mark);

// Whether the last attempt to write failed.
bool journal_is_failing(const struct journal *journal);
// Whether submitted changes are still unwritten.
bool journal_is_behind(const struct journal *journal);
// Whether a keyframe, or as much else, is unwritten, so that work which can wait should.
bool journal_is_laden(const struct journal *journal);
// Whether so much is unwritten that painting must stop.
bool journal_is_full(const struct journal *journal);
// As of the last write.
enum space journal_space(const struct journal *journal);

// Blocks. Has a reader of the file see that branch's log as if all that was submitted had been written.
bool journal_show_unwritten(struct journal *journal, struct room_file *reader, uint32_t branch,
                            struct error *error);

// For room_file_open_reader.
const char *journal_path(const struct journal *journal);
// Only until the first change is submitted.
struct room_file *journal_file(struct journal *journal);
