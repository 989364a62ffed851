// A sheet as a room holds it: with a clock, the events not yet saved, and the feed that its viewers watch.
#pragma once

#include "base/progress.h"
#include "features/history/authorship.h"
#include "history/track_writer.h"
#include "room/server.h"
#include "sheet/sheet.h"
#include "store/room_file.h"

struct live_sheet {
    struct sheet_record record;
    struct sheet *sheet;
    struct feed *feed;
    struct live_sheet *next; // in its room

    int64_t tick_us; // awake, when the next step is due; asleep, when it fell asleep
    bool awake;
    bool mid_tick; // events have been applied at this tick, so a snapshot would not fall between steps
    bool fresh;    // nothing has ever happened to it
    bool unused;   // it has just been handed to a pupil, and nobody has sent it an event
    bool loading;  // its state is still being loaded: `sheet` only stands in, and is not saved

    uint32_t branch; // of the room file, or 0 until autosave_branch gives it one
    struct batch_record batch;
    struct track_writer *track_writer;
    uint32_t keyframe_tick;
    bool checkpointing; // the save that is under way is for one
    int64_t keyframe_us;
    int64_t unsaved_work_us; // what simulating it again from the keyframe would take

    int changing_tiles;    // in its last step
    uint8_t *stale;        // tiles that the feed has not seen as they are now
    struct frame *shading; // the frame that is on its way from the GPU
    bool shading_for_track;
    int64_t full_frame_us;   // when the stale tiles in view last had a turn at being shaded
    int next_tile;           // where that turn ended, if they were too many for one
    int64_t frame_us;        // when to look again for something to shade
    int64_t changes_sent_us; // when cursors were last sent
    int64_t readings_us;     // when its instruments are next read
    bool cursors_moved, status_changed;

    // NULL unless this shows a sheet's past, in which case it is not listed, saved or painted on.
    struct replay *replay;
    struct stored_source {
        struct sheet_record sheet;
        uint32_t branch, end;
    } source;         // what a replay plays
    const char *held; // why nobody may paint just now, as a literal sentence; or NULL

    struct authorship authorship;
    struct demo *demo; // NULL unless it is playing
};

// A blank sheet, asleep. NULL on error.
struct live_sheet *live_sheet_create(struct server *server, const struct sheet_record *record,
                                     struct error *error);
// The same, round a sheet that it takes.
struct live_sheet *live_sheet_wrap(struct sheet *sheet, const struct sheet_record *record);
// Nobody may be watching.
void live_sheet_destroy(struct live_sheet *live, struct server *server);

// Where a room file left a sheet. Free its snapshot after use, or after a failure.
struct prepared_sheet {
    uint32_t branch;
    struct snapshot snapshot; // empty for a blank sheet
    uint32_t keyframe_tick;
    bool recorded; // the track already shows this state
};

// Blocks while it simulates what the last keyframe lacks, so it is for a background thread with a `compute`
// of its own. `progress` may be NULL.
bool live_sheet_prepare(struct room_file *file, const struct sheet_record *record, struct compute *compute,
                        struct progress *progress, struct prepared_sheet *prepared, struct error *error);
// Brings a blank live sheet to that state, a few milliseconds a request. Call it until it sets `done`.
bool live_sheet_resume(struct live_sheet *live, const struct prepared_sheet *prepared, bool *done,
                       struct error *error);
// Takes that sheet in place of its own, asleep. No shading may be under way.
void live_sheet_replace_sheet(struct live_sheet *live, struct server *server, struct sheet *sheet);

// Lets another live sheet take its keyframe, if it was the turn of this one.
void live_sheet_give_up_copying(const struct live_sheet *live, struct server *server);

// Notes the tiles whose look has changed, in `stale` and for the track. Returns how many.
int render_take_damage(struct live_sheet *live);

// Starts the clock. A sheet that was at rest jumps ahead by the time that has passed, ten seconds at most.
void sheet_clock_wake(struct live_sheet *live, int64_t now_us);
// Wakes the sheet, stamps the event with its tick, applies it and logs it. A refused event leaves no trace.
bool live_sheet_apply(struct live_sheet *live, struct event *event, int64_t now_us, struct error *error);
// Takes the step that is due. A late clock loses time rather than hurrying to catch up.
void sheet_clock_step(struct live_sheet *live, struct server *server, int64_t now_us);
// Steps early if that is what it takes to be between steps.
void sheet_clock_finish_tick(struct live_sheet *live, struct server *server, int64_t now_us);
