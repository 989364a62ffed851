// A room's data, and lookups in it: its people, its sheets and who is connected. Rooms belong to the
// simulation's thread.
#pragma once

#include "room/live_sheet.h"
#include "room/load_monitor.h"
#include "room/session.h"
#include "store/write_queue.h"

enum { ROOM_MAX_SHEETS = 128, ROOM_MAX_CELLS = 1 << 27 }; // in memory
enum { ROOM_MAX_STORED_SHEETS = 2000 };
enum { ROOM_LARGE_SESSIONS = 60 }; // past which each session is told less about the others
enum { ROOM_MAX_HANDS = 100000 };  // over its whole life; strangers stop at half, and hosts never

struct room {
    struct room_record record;
    struct server *server;
    struct write_queue *write_queue;
    struct person *people; // newest first, as are the hands
    struct hand *hands;
    struct live_sheet *live_sheets;    // oldest first, as are the sessions
    struct live_sheet *replay_sheets;  // these show a sheet's past, and are not listed, saved or stepped
    struct live_sheet *removed_sheets; // nothing refers to these, and they are freed one in each round
    struct buffer sheet_index;         // of pointers to the `live_sheets`, which are in order of id
    struct session *sessions;
    int session_count;
    int awake_ink_sheets; // its sheets of ink that were awake as this round began
    int allowed_sheets;   // of a hand-out, which the memory budget has allowed and which are yet to be made
    uint32_t last_sheet_id;
    struct live_sheet *stepping; // whose step has been interrupted, or NULL: see tick.h
    bool has_long_steps;         // one was interrupted in its last round of ticks
    bool has_sheet_work;         // see sheet_work.h
    struct buffer changes;       // of struct change, for the next flush
    int64_t flush_us, roster_us; // when the next flush and the next list of people are due, or CLOCK_NEVER
    int64_t link_check_us;       // when to check everyone's link again
    bool reported_failing;
    enum space reported_space;
    struct inbox *inboxes;
    int64_t served_us;   // of the person whose turn came last
    uint32_t host_sheet; // the one that a host last opened
    struct load_monitor load;
    struct buffer photo;            // a JPEG file, or empty
    struct hold *hold;              // the hub's
    struct state_load *state_loads; // oldest first, as are the tasks
    struct background_task *tasks;
    bool checks_keyframe, makes_thumbnail; // such a task is under way: see residency.h
    enum sentence shortage; // why a sheet is waiting for others to leave memory, or SENTENCE_NONE
    int64_t shortage_us;    // when that began
    struct history *history;
    struct room *next; // in the memory budget's list
};

// Each lookup returns NULL if there is no such thing.

// A sheet or a replay: whatever a session may watch.
struct live_sheet *room_find_sheet(const struct room *room, uint32_t id);
// Never a replay.
struct live_sheet *room_find_stored_sheet(const struct room *room, uint32_t id);
// The oldest with a higher id.
struct live_sheet *room_first_sheet_after(const struct room *room, uint32_t id);
int room_sheet_count(const struct room *room);
struct person *room_find_person(const struct room *room, uint32_t id);
struct person *room_find_person_by_token(const struct room *room, const char *token);
// The oldest of the person's sessions.
struct session *room_find_session(const struct room *room, const struct person *person);
struct hand *room_find_or_add_hand(struct room *room, uint32_t person, const char *key);

// Whether any session watches that sheet.
bool room_is_watching(const struct room *room, const struct live_sheet *live);
// Whether the sample painting could start on that sheet.
bool room_offers_demo(const struct room *room, const struct live_sheet *live);
