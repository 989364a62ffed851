// A room: its people, its sheets and who is connected. Rooms belong to the simulation's thread.
#pragma once

#include "base/rate_limiter.h"
#include "room/live_sheet.h"
#include "room/load_monitor.h"
#include "store/write_queue.h"

enum { ROOM_MAX_SHEETS = 128, ROOM_MAX_CELLS = 1 << 27 };
enum { ROOM_LARGE_SESSIONS = 60 }; // sessions, past which each hears less of the others
enum { ROOM_MAX_HANDS = 100000 };  // over its whole life; strangers stop at half, and hosts never

struct person {
    struct person_record record;
    bool unsaved;
    int64_t served_us; // the time that their messages have had (inbox.c)
    struct rate_limiter drops, renames;
    bool named_by_host;        // which holds until the room leaves memory
    bool picked_name;          // they took it from the register themselves, which is remembered as long
    int64_t joined_us;         // when they first came, or 0 if that was before the room was last opened
    int64_t expected_until_us; // until then, a page that has been given their name is on its way back
    bool token_unconfirmed;    // they have said only "hello", and so may never have got their token
    struct person *next;
};

struct hand {
    struct hand_record record;
    bool unsaved;
    bool has_cursor; // it has a cursor, at x and y
    double x, y;
    struct hand *next;
};

struct box {
    double left, top, right, bottom;
};

enum block_reason {
    NOT_BLOCKED,
    BLOCKED_REPLAY,
    BLOCKED_HELD,
    BLOCKED_SAVING,
    BLOCKED_FULL,
    BLOCKED_FROZEN,
    BLOCKED_PEN,
    BLOCKED_VIEWER,
    BLOCKED_PRIVATE
};

struct rights {
    enum role role;
    enum block_reason block_reason;
    bool sets, shares; // EVENT_FOR_SETTERS and EVENT_FOR_SHARERS
    uint32_t home;     // the sheet on which the person belongs
};

// A connected page.
struct session {
    uint64_t connection;
    struct room *room;
    struct person *person;
    struct hand *hand;
    struct live_sheet *live; // the one it watches
    struct tile_span view;
    uint32_t shown_event;  // its last event that a frame has shown
    struct box stroke_box; // in sheet pixels, what its events since then have passed over
    double stroke_radius;  // of its stroke's marks beyond that
    struct rights rights;  // as it was last told them
    uint32_t reported;     // the number in its last "applied" message
    int64_t report_us;     // the earliest time for the next
    const struct link_stats *link_stats;
    int rate_cap_kbit;
    bool poor_link, away;
    bool wants_overview, wants_readings;
    uint32_t overview_last_sheet; // its overview has the sheets up to this id
    struct session *next;
};

struct room {
    struct room_record record;
    struct server *server;
    struct write_queue *write_queue;
    struct person *people; // newest first, as are the hands
    struct hand *hands;
    struct live_sheet *live_sheets; // oldest first, as are the sessions
    struct session *sessions;
    int session_count;
    int awake_ink_sheets; // its sheets of ink that were awake as this round began
    uint32_t last_sheet_id;
    struct buffer changes;       // of struct change, for the next flush
    int64_t flush_us, roster_us; // when the next flush and the next list of people are due, or CLOCK_NEVER
    int64_t link_check_us;       // when to look at everyone's link again
    bool reported_failing;
    enum space reported_space;
    struct inbox *inboxes;
    int64_t served_us;   // of the person whose turn came last
    bool overviewed;     // someone is looking at thumbnails of all the sheets
    uint32_t host_sheet; // the one that a host last opened
    struct load_monitor load;
    struct buffer photo;            // a JPEG file, or empty
    struct hold *hold;              // the hub's
    struct state_load *state_loads; // oldest first, as are the tasks
    struct background_task *tasks;
    struct history *history;
    struct room *next;
};

// Does whatever is due, and returns when something next will be.
int64_t room_run(struct room *room);

struct live_sheet *room_find_sheet(const struct room *room, uint32_t id);
struct person *room_find_person_by_token(const struct room *room, const char *token);
// Adds the hand if it is new.
struct hand *room_find_or_add_hand(struct room *room, uint32_t person, const char *key);
bool room_is_watching(const struct room *room, const struct live_sheet *live);

// Whether so many more sheets of that size would be within the room's limits.
bool room_has_space(const struct room *room, struct sheet_spec spec, int count, struct error *error);
// The seed is chosen here. Without a name, it is numbered.
struct sheet_record room_new_sheet_record(uint32_t id, struct sheet_spec spec, const char *name);
// Puts a blank sheet at the end of the list, and saves nothing. NULL on error.
struct live_sheet *room_append_sheet(struct room *room, const struct sheet_record *record,
                                     struct error *error);
// Both of those and a save, within the room's limits. NULL on error.
struct live_sheet *room_add_sheet(struct room *room, struct sheet_spec spec, const char *name,
                                  struct error *error);
// Those who watch it are sent home.
void room_remove_sheet(struct room *room, struct live_sheet *live);
