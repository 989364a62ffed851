// A sheet that is running in a room: with a clock, the feed that its viewers watch, and what is not yet
// saved.
#pragma once

#include "base/sentence.h"
#include "history/stored_sheet.h"
#include "history/track_writer.h"
#include "room/authorship.h"
#include "room/server.h"
#include "room/work_record.h"
#include "sheet/sheet.h"
#include "store/room_file.h"

struct live_sheet;
struct room;

// Written only by sheet_clock.c.
struct sheet_clock {
    int64_t tick_us; // awake, when the next step is due; asleep, when it fell asleep
    bool awake;
    bool mid_tick; // this tick's events or its step have begun, so a snapshot would not fall between steps
    int changing_tiles; // in its last step
};

// Written only by render.c.
struct render_state {
    int64_t due_us;        // when to look again for something to shade
    uint8_t *stale;        // tiles that the feed has not seen as they are now
    struct frame *shading; // the frame that is on its way from the GPU
    bool shading_for_track;
    bool in_overview;      // someone is looking at its thumbnail
    int64_t full_frame_us; // when the stale tiles in view last had a turn at being shaded
    int64_t rest_until_us; // before which no frame is begun for viewers
    int next_tile;         // where that turn ended, if they were too many for one
};

// Written only by autosave.c.
struct autosave_state {
    uint32_t branch;           // of the room file, or 0 until autosave_branch gives it one
    struct batch_record batch; // the events that have not been flushed
    struct track_writer *track_writer;
    uint32_t keyframe_tick;  // of its last keyframe
    int64_t keyframe_us;     // when that was begun
    bool keyframing;         // a keyframe is being copied
    int64_t unsaved_work_us; // what simulating it again from the keyframe would take
};

// See residency.h.
struct residency {
    bool wanted;                         // something has asked for its state since the last round
    int64_t used_us;                     // since when it has been idle, or CLOCK_NEVER
    uint32_t stored_branch, stored_tick; // the state that the file is known to have whole
    bool only_viewed;                    // it has not changed since it was loaded again
    bool track_is_current;               // while it is unloaded: the track shows its state
    bool has_thumbnail;                  // while it is unloaded: its feed has one from the track
    int64_t retry_us;                    // before which a failed check or load is not repeated
    enum sentence refusal; // why it cannot be loaded for now, or SENTENCE_NONE. Only events go on waiting
    struct sheet_reload *reload; // or NULL
};

// What a removal of marks asks of a sheet's painters. Written only by features/history/catch_up.c.
struct removal_hold {
    uint32_t person;  // whose marks are being removed, and who may not paint meanwhile; or 0
    bool catching_up; // the sheet stands still, everyone else's events wait, and their strokes stay open
    bool unannounced; // that is expected to be brief, so their rights do not change
};

// Something other than a page that paints on a sheet: the sample painting. It keeps the sheet awake.
struct event_source {
    void (*play)(struct room *room, struct live_sheet *live); // before each step
    void (*destroy)(struct event_source *source);             // if the sheet goes first
};

// The stored history that a replay plays, or that a sheet has failed to load.
struct stored_source {
    struct sheet_record sheet;
    uint32_t branch, end;
};

struct live_sheet {
    struct sheet_record record;
    struct sheet *sheet;
    struct feed *feed;
    struct live_sheet *next; // in its room's list

    struct sheet_clock clock;
    struct render_state render;
    struct autosave_state autosave;
    struct authorship authorship;
    struct residency residency;
    struct removal_hold removal;
    struct work_record work;
    struct event_source *event_source; // or NULL

    bool fresh;    // nothing has ever happened to it
    bool unused;   // it has just been handed to a pupil, and nobody has sent it an event
    bool loading;  // its state is still being loaded: `sheet` is a placeholder, and is not saved
    bool unloaded; // its state is only in the file, and `sheet` is a stub: see residency.h
    enum sentence unavailable_reason; // why nobody may paint just now, or SENTENCE_NONE
    enum load_outcome load_outcome;   // with LOAD_FAILED, it stays `loading` and unavailable

    bool status_changed, cursors_moved; // anyone may set these, and send_changes clears them
    int64_t changes_sent_us;
    int64_t readings_us; // when its instruments are next read

    bool may_have_brushes; // a stroke has begun since its brushes were last found to be none
    int64_t brushes_us;    // the earliest time to read them again

    bool is_replay;              // it is one of the room's `replay_sheets`
    struct stored_source source; // of a replay, or with LOAD_FAILED
};

// A blank sheet, asleep. NULL on error.
struct live_sheet *live_sheet_create(struct server *server, const struct sheet_record *record,
                                     struct error *error);
// The same, around a sheet that it takes.
struct live_sheet *live_sheet_wrap(struct sheet *sheet, const struct sheet_record *record);
// An unloaded sheet, whose state the file has whole.
struct live_sheet *live_sheet_create_unloaded(struct server *server, const struct sheet_record *record,
                                              const struct stored_sheet *stored);
// Nobody may be watching.
void live_sheet_destroy(struct live_sheet *live, struct server *server);

// Brings a blank live sheet to a stored state, a few milliseconds a call. Call it until it sets `done`.
bool live_sheet_resume(struct live_sheet *live, const struct stored_sheet *stored, bool *done,
                       struct error *error);
// Logs why its state cannot be loaded. It stays a placeholder, so nothing is saved over its stored history,
// which runs to the tick `end`.
void live_sheet_fail(struct live_sheet *live, uint32_t end, const struct error *why);
// Takes that sheet in place of its own, asleep. No shading may be under way.
void live_sheet_replace_sheet(struct live_sheet *live, struct server *server, struct sheet *sheet);

// Frees its state, its picture and its track writer. It must be asleep and unwatched, with nothing to save.
void live_sheet_unload(struct live_sheet *live, struct server *server);
// Takes that sheet in place of its stub.
void live_sheet_restore(struct live_sheet *live, struct sheet *sheet, bool track_is_current);

// Wakes the sheet, gives the event its tick, applies it and logs it. A refused event leaves no trace.
bool live_sheet_apply(struct live_sheet *live, struct event *event, int64_t now_us, struct error *error);

static inline bool live_sheet_holds_person(const struct live_sheet *live, uint32_t person)
{
    return live->removal.person && live->removal.person == person;
}
