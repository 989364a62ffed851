// A room: its people, its sheets and who is connected. Rooms belong to the simulation's thread.
//
//   room.c     opening, closing, finding things, and what happens as time passes
//   member.c   joining, leaving, and each request of a connected page
//   paint.c    events, strokes and the sample painting
//   show.c     shading what viewers are looking at
//   tell.c     the text messages that a room sends
//   keep.c     batches and checkpoints
//   download.c pictures and logs
#pragma once

#include "room/easel.h"
#include "store/journal.h"

enum { ROOM_MAX_SHEETS = 64, ROOM_MAX_CELLS = 1 << 26 };
enum { ROOM_MAX_HANDS = 100000 }; // over its whole life; hosts get in regardless

struct person {
    struct person_record record;
    bool unsaved;
    int64_t repaid_us; // when the work that their events have caused will be forgiven
    struct person *next;
};

struct hand {
    struct hand_record record;
    bool unsaved;
    bool points; // it has a cursor, at x and y
    double x, y;
    struct hand *next;
};

struct box {
    double left, top, right, bottom;
};

// A connected page.
struct member {
    uint64_t connection;
    struct room *room;
    struct person *person;
    struct hand *hand;
    struct easel *easel; // the one it watches
    struct tile_span view;
    uint32_t marked;    // its last event that a frame has shown
    struct box touched; // in sheet pixels, what its events since then have passed over
    struct member *next;
};

struct room {
    struct room_record record;
    struct services *services;
    struct journal *journal;
    struct person *people; // newest first, as are the hands
    struct hand *hands;
    struct easel *easels; // oldest first, as are the members
    struct member *members;
    uint32_t last_sheet_id;
    struct buffer changes;       // of struct change, for the next flush
    int64_t flush_us, roster_us; // when the next flush and the next list of people are due, or CLOCK_NEVER
    bool told_failing;
    struct room *next;
};

// Makes the file of a new room with one ink sheet, and gives its path.
bool room_create_file(const struct folder *folder, char path[PATH_MAX], struct error *error);
// Blocks while it reads the file and replays what the checkpoints lack. NULL on error.
struct room *room_open(struct services *services, const char *path, struct error *error);
// Sends everyone away and submits all that is unsaved.
void room_close(struct room *room);
// After room_close, once the workers have stopped. False if something could not be saved.
bool room_destroy(struct room *room);

// Does whatever is due, and returns when something next will be.
int64_t room_run(struct room *room);

struct easel *room_find_easel(const struct room *room, uint32_t id);
struct person *room_find_person(const struct room *room, const char *token);
// Adds the hand if it is new.
struct hand *room_take_hand(struct room *room, uint32_t person, const char *key);
bool room_watches(const struct room *room, const struct easel *easel);

// The seed is chosen here. NULL on error.
struct easel *room_add_sheet(struct room *room, struct sheet_spec spec, const char *name,
                             struct error *error);
// Nobody may be watching it.
void room_remove_sheet(struct room *room, struct easel *easel);
