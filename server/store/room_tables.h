// The SQL tables that describe a room: its name and rules, its people and their hands, its list of sheets and
// its photo. The records are plain values that can be copied between threads.
#pragma once

#include "sheet/kind.h"

enum { ROOM_ID_SIZE = 17, ROOM_CODE_SIZE = 7, TOKEN_HASH_SIZE = 33, HAND_KEY_SIZE = 65 };
enum { NAME_MAX_CHARACTERS = 40, NAME_SIZE = 4 * NAME_MAX_CHARACTERS + 1 };

// Each is a whole number, 0 in a new room, and is stored under its name. See protocol/class.md.
enum rule {
    RULE_FROZEN,
    RULE_WATCH_ONLY,
    RULE_PEN,
    RULE_LOCKED,
    RULE_SHARED_CONTROLS,
    RULE_SHARED_FIX,
    RULE_CLOSED,
    RULE_PROJECTED,
    RULE_OVERVIEW,
    RULE_BLANK,
    RULE_INVITING,
    RULE_TRACING,
    RULE_PICK_NAMES,
    RULE_KBIT,
    RULE_PHOTO,
    RULE_LAYOUT,
    RULE_ROUND,        // counts the times that the class has been arranged
    RULE_CLASS_SHEET,  // where the class was last gathered, or the template for pupils' own sheets
    RULE_GROUPS_AFTER, // sheets up to this id belong to earlier groups
    RULE_OWN_AFTER,    // and these to earlier rounds of a sheet each
    RULE_OWN_WIDTH,    // of a blank sheet each; 0 for copies
    RULE_OWN_HEIGHT,
    RULE_OWN_PATTERN,    // the sheet that a sheet each was last made from
    RULE_HOST_KEYS,      // counts the host keys that have been withdrawn
    RULE_PROJECTOR_KEYS, // and the projector keys
    RULE_HOST_KEY_CHECK, // a digest of the key under which the hosts came in, or 0 if none was noted
    RULE_COUNT
};

struct room_record {
    char id[ROOM_ID_SIZE], code[ROOM_CODE_SIZE];
    int64_t created;      // Unix time
    char name[NAME_SIZE]; // may be empty
    uint32_t rules[RULE_COUNT];
};

// Each may do all that those before it may.
enum role { ROLE_REMOVED, ROLE_PROJECTOR, ROLE_VIEWER, ROLE_PAINTER, ROLE_HOST, ROLE_COUNT };

// Both end with NULL.
extern const char *const RULE_NAMES[], *const ROLE_NAMES[];

enum { LANGUAGE_SIZE = 36 };

struct person_record {
    uint32_t id;
    char token_hash[TOKEN_HASH_SIZE], name[NAME_SIZE];
    enum role role;
    uint32_t color;               // 0xrrggbb
    uint32_t group_sheet;         // or 0
    uint32_t round;               // the last in which they were shown to their seat
    bool appointed;               // a host who was made one by another, and not by the key
    char language[LANGUAGE_SIZE]; // the tag of the one that they chose for their pages, or empty
};

// One open page of one person: the `who` of a log.
struct hand_record {
    uint32_t who, person;
    char key[HAND_KEY_SIZE];
    uint32_t applied;      // the number of its last event
    uint32_t stroke_sheet; // where it has a stroke under way, or 0
};

struct sheet_record {
    uint32_t id;
    char name[NAME_SIZE];
    struct sheet_spec spec;
    uint32_t owner; // the person whose own sheet it is, or 0
    bool group;
    uint32_t handout;   // of a pupil's or a group's sheet: the id of the first that was handed out with it
    int64_t handed_out; // the Unix time of that first sheet, or 0 if it was not recorded
};

struct room_contents {
    struct room_record room;
    struct buffer people, hands, sheets; // of their records, in order of id
    uint32_t last_sheet_id;              // removed ones included, since ids are never used again
    struct buffer photo;                 // a JPEG file, or empty
};

void room_contents_free(struct room_contents *contents);

// The rest is for the store alone.
struct sqlite3;

extern const char ROOM_TABLES_SCHEMA[];

// Brings the tables of an older version of the file up to date.
bool room_tables_upgrade(struct sqlite3 *db, int version, struct error *error);
bool room_tables_write_room(struct sqlite3 *db, const struct room_record *room, struct error *error);
bool room_tables_write_person(struct sqlite3 *db, const struct person_record *person, struct error *error);
bool room_tables_write_hand(struct sqlite3 *db, const struct hand_record *hand, struct error *error);
bool room_tables_write_sheet(struct sqlite3 *db, const struct sheet_record *sheet, struct error *error);
bool room_tables_write_photo(struct sqlite3 *db, const struct buffer *photo, struct error *error);
// The room's own record, which is all that a list of rooms needs.
bool room_tables_read_room(struct sqlite3 *db, struct room_record *room, struct error *error);
// Free the contents even after a failure.
bool room_tables_read(struct sqlite3 *db, struct room_contents *contents, struct error *error);
