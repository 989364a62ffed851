// The past of a room's sheets as its file holds it (docs/storage.md): branches, and along each a log,
// keyframes and a picture track. A branch inherits all three from its parent, up to its fork.
// Every call blocks. None holds a transaction open afterwards, so a slow reader never holds up the writer.
#pragma once

#include <stdio.h>

#include "store/room_file.h"

#define PAST_END UINT32_MAX // later than any tick

// A branch and its ancestors. Branch 0, which a sheet has until something is written of it, has an empty
// past.
struct past {
    struct room_file *file; // borrowed
    struct past_stretch {
        uint32_t branch;
        uint32_t until; // its events count before this tick, and its pictures and keyframes up to it
    } * stretches;      // newest first
    int count;
    uint32_t imported_until; // events before this tick were uploaded, so their `who` is nobody here
};

// Both need past_close, whatever they return. A sheet's present branch is its newest.
bool past_open(struct past *past, struct room_file *file, uint32_t branch, struct error *error);
bool past_open_sheet(struct past *past, struct room_file *file, uint32_t sheet, struct error *error);
void past_close(struct past *past);

static inline uint32_t past_branch(const struct past *past)
{
    return past->count > 0 ? past->stretches[0].branch : 0;
}

// Appends a `struct branch_record` for each of the sheet's branches, oldest first.
bool past_read_versions(struct room_file *file, uint32_t sheet, struct buffer *versions, struct error *error);
// The furthest that the sheet is known to have run.
bool past_read_end(const struct past *past, uint32_t *tick, struct error *error);

// The lines of the log from tick `from` up to but not including `until`, with no header and no `end`. The
// caller closes it, before the past. A damaged file is a read error.
FILE *past_open_log(const struct past *past, uint32_t from, uint32_t until);
// The whole log as protocol/log.md has it, ending at `until`. Flushes `out`.
bool past_write_log(const struct past *past, const struct sheet_spec *spec, uint32_t until, FILE *out,
                    struct error *error);

struct keyframe_place {
    uint32_t branch, tick; // branch 0: there is none
};

// The latest keyframe at or before a tick.
bool past_find_keyframe(const struct past *past, uint32_t tick, struct keyframe_place *place,
                        struct error *error);
// Adds that keyframe's next plane to a snapshot that was empty at first, or sets `whole` if there is none.
// The caller frees the snapshot, whatever this returns.
bool past_read_plane(const struct past *past, struct keyframe_place place, struct snapshot *snapshot,
                     bool *whole, struct error *error);

// Sees one strip, whose buffers it may not keep. Sets `enough` to see no more.
typedef bool past_strip_fn(const struct strip_record *strip, void *context, bool *enough,
                           struct error *error);
// Visits the track's strips from tick `last` back to tick `first`.
bool past_read_strips(const struct past *past, uint32_t first, uint32_t last, past_strip_fn *visit,
                      void *context, struct error *error);
// The tick of the first strip at or after `from`, or PAST_END.
bool past_find_strip(const struct past *past, uint32_t from, uint32_t *tick, struct error *error);
