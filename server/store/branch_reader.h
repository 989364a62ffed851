// Reads a sheet's stored history (docs/storage.md): its branches, and each one's log, keyframes and track. A
// branch inherits all three from its parent, up to its fork.
//
// Every call blocks. None leaves a transaction open, so a slow reader never holds up the writer.
#pragma once

#include <stdio.h>

#include "store/room_file.h"

#define LAST_TICK UINT32_MAX // later than any tick

// A branch and its ancestors. Branch 0 is empty: a sheet is on it until something of it is saved.
struct branch_reader {
    struct room_file *file; // borrowed
    struct branch_span {
        uint32_t branch;
        uint32_t until; // its events count before this tick, and its pictures and keyframes up to it
    } * spans;          // newest first
    int count;
    uint32_t sheet;          // whose branch it is, or 0
    uint32_t imported_until; // events before this tick were uploaded, so their `who` is nobody here
};

// Both need branch_reader_close, whatever they return. A sheet's current branch is its newest.
bool branch_reader_open(struct branch_reader *reader, struct room_file *file, uint32_t branch,
                        struct error *error);
bool branch_reader_open_sheet(struct branch_reader *reader, struct room_file *file, uint32_t sheet,
                              struct error *error);
void branch_reader_close(struct branch_reader *reader);

static inline uint32_t branch_reader_branch(const struct branch_reader *reader)
{
    return reader->count > 0 ? reader->spans[0].branch : 0;
}

// Appends a `struct branch_record` for each of the sheet's branches, oldest first.
bool branch_reader_read_versions(struct room_file *file, uint32_t sheet, struct buffer *versions,
                                 struct error *error);
// The furthest that the sheet is known to have run.
bool branch_reader_read_end(const struct branch_reader *reader, uint32_t *tick, struct error *error);

// The lines of the log from tick `from` up to but not including `until`, with no header and no `end`. Close
// the stream before the reader. A damaged file gives a read error.
FILE *branch_reader_open_log(const struct branch_reader *reader, uint32_t from, uint32_t until);
// The whole log as protocol/log.md has it, ending at `until`. Flushes `out`.
bool branch_reader_print_log(const struct branch_reader *reader, const struct sheet_spec *spec,
                             uint32_t until, FILE *out, struct error *error);

struct keyframe_id {
    uint32_t branch, tick; // branch 0: there is none
};

// The latest keyframe at or before a tick.
bool branch_reader_find_keyframe(const struct branch_reader *reader, uint32_t tick,
                                 struct keyframe_id *keyframe, struct error *error);
// Adds that keyframe's next plane to a snapshot that was empty at first, or sets `whole` if there is none.
// The caller frees the snapshot, whatever this returns.
bool branch_reader_read_plane(const struct branch_reader *reader, struct keyframe_id keyframe,
                              struct snapshot *snapshot, bool *whole, struct error *error);

// Is called for one strip, whose buffers it may not keep. Sets `enough` to stop early.
typedef bool branch_reader_strip_fn(const struct strip_record *strip, void *context, bool *enough,
                                    struct error *error);
// Visits the track's strips from tick `last` back to tick `first`.
bool branch_reader_read_strips(const struct branch_reader *reader, uint32_t first, uint32_t last,
                               branch_reader_strip_fn *visit, void *context, struct error *error);
// The tick of the first strip at or after `from`, or LAST_TICK.
bool branch_reader_find_strip(const struct branch_reader *reader, uint32_t from, uint32_t *tick,
                              struct error *error);
