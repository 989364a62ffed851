// Queues a room file's changes for the storage thread. Any thread may call these, and none blocks unless it
// says so. Changes that cannot be written wait in order, and are tried again with the next ones. They also
// wait while the file is purged of a removed photo or sheet.
#pragma once

#include "base/worker.h"
#include "store/room_file.h"

struct write_queue;

// The file's size against its limit. The queue writes all that it is given regardless, so nothing is lost.
enum space { SPACE_ENOUGH, SPACE_LOW, SPACE_FULL };

// Blocks, and takes over the file, which from now on only tasks on `storage` may touch.
struct write_queue *write_queue_create(struct room_file *file, int64_t limit_bytes, struct worker *storage);
// Call it once `storage` has run its tasks. Tries to write once more, and closes the file. False if changes
// were lost.
bool write_queue_destroy(struct write_queue *queue);

// Takes a buffer of `struct change`, which are written together or not at all. An empty one just tries again.
void write_queue_submit(struct write_queue *queue, struct buffer changes);
void write_queue_submit_one(struct write_queue *queue, struct change change);
// Compresses the snapshot, which takes a while, and empties it. A keyframe gives way to all other changes,
// and is dropped if it cannot be written: it is large, and the log can make it again.
void write_queue_submit_keyframe(struct write_queue *queue, uint32_t branch, struct snapshot *snapshot);

// An id that no branch of the file has had.
uint32_t write_queue_new_branch(struct write_queue *queue);

// The position counts all changes submitted so far, except keyframes. Once the queue has written up to a
// position, other connections to the file see those changes.
uint64_t write_queue_position(const struct write_queue *queue);
bool write_queue_has_written(const struct write_queue *queue, uint64_t position);

// Whether the last attempt to write failed.
bool write_queue_is_failing(const struct write_queue *queue);
// Whether submitted changes are still unwritten.
bool write_queue_is_behind(const struct write_queue *queue);
// Whether a keyframe or several megabytes of other changes are unwritten. Work that can wait should then
// wait.
bool write_queue_is_backed_up(const struct write_queue *queue);
// Whether so much is unwritten that painting must stop.
bool write_queue_is_full(const struct write_queue *queue);
// As of the last write.
enum space write_queue_space(const struct write_queue *queue);

// Blocks. Makes a reader of the file see that branch's log as if all that was submitted had been written.
bool write_queue_overlay_unwritten(struct write_queue *queue, struct room_file *reader, uint32_t branch,
                                   struct error *error);

// For room_file_open_reader.
const char *write_queue_path(const struct write_queue *queue);
// Only until the first change is submitted.
struct room_file *write_queue_file(struct write_queue *queue);
