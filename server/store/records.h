// What a room file holds (docs/storage.md), as plain values that can be copied between threads.
#pragma once

#include "sheet/kind.h"

enum { ROOM_ID_SIZE = 17, ROOM_CODE_SIZE = 7, TOKEN_HASH_SIZE = 33, HAND_KEY_SIZE = 65 };
enum { NAME_MAX_CHARACTERS = 40, NAME_SIZE = 4 * NAME_MAX_CHARACTERS + 1 };

struct room_record {
    char id[ROOM_ID_SIZE], code[ROOM_CODE_SIZE];
    int64_t created; // Unix time
};

enum role { ROLE_PAINTER, ROLE_HOST };

static inline const char *role_name(enum role role)
{
    return role == ROLE_HOST ? "host" : "painter";
}

struct person_record {
    uint32_t id;
    char token_hash[TOKEN_HASH_SIZE], name[NAME_SIZE];
    enum role role;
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
};

// Half a second of a sheet's log.
struct batch_record {
    uint32_t sheet, first_tick, last_tick;
    struct buffer lines;
};

// A sheet's state before the events of its tick. Each plane is compressed.
struct checkpoint_record {
    uint32_t sheet;
    struct snapshot *packed;
};

// A record to be written. It owns what it points to.
struct change {
    enum { SAVE_PERSON, SAVE_HAND, SAVE_SHEET, REMOVE_SHEET, SAVE_BATCH, SAVE_CHECKPOINT } verb;
    union {
        struct person_record person;
        struct hand_record hand;
        struct sheet_record sheet;
        struct batch_record batch;
        struct checkpoint_record checkpoint;
    };
};
