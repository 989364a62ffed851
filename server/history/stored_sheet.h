// Reads the state in which a room file left a sheet, for a room that is opening or a sheet that is loaded
// again.
#pragma once

#include "base/progress.h"
#include "store/room_file.h"

// How a sheet's state was obtained. Hosts are warned of all but the first.
enum load_outcome {
    LOAD_NORMAL,
    LOAD_REBUILT,     // a keyframe could not be loaded, and the log has given exactly the same state
    LOAD_RESIMULATED, // an older model made the sheet, and the current one has simulated the end of its log
    LOAD_FAILED,      // there is no state: see rebuild.h
};

struct stored_sheet {
    enum load_outcome outcome;
    struct error failure;     // with LOAD_FAILED
    struct snapshot snapshot; // empty for a blank sheet
    uint32_t branch, end, keyframe_tick;
    bool track_is_current; // it already shows this state
    bool is_complete;      // it is blank, or its own branch has a keyframe at its end
};

// Fills in all but the outcome and the snapshot, which is quick.
bool stored_sheet_locate(struct room_file *file, uint32_t sheet, struct stored_sheet *stored,
                         struct error *error);
// Reads the keyframe of a complete sheet that has been located, and does not check that it can be loaded.
// Free the snapshot, whatever this returns.
bool stored_sheet_read_keyframe(struct room_file *file, struct stored_sheet *stored, struct error *error);

// Blocks while it simulates what followed the last keyframe, so it is for a background thread with a
// `compute` of its own. `progress` may be NULL. False if the file or the log cannot be read; LOAD_FAILED
// concerns this sheet alone, and is not such an error. Free the snapshot, whatever this returns.
bool stored_sheet_read(struct room_file *file, const struct sheet_record *record, struct compute *compute,
                       struct progress *progress, struct stored_sheet *stored, struct error *error);
