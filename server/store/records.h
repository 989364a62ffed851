// What a room file holds (docs/storage.md), as plain values that can be copied between threads.
#pragma once

#include "store/room_tables.h"

enum { BRANCH_CAUSE_SIZE = 16 };

// A branch of a sheet's history: its parent's history up to the fork, and its own from there.
struct branch_record {
    uint32_t id;
    uint32_t sheet; // 0 for a draft, and for a branch that is only kept for its children
    bool draft;     // it is still being made
    uint32_t parent, fork;
    char cause[BRANCH_CAUSE_SIZE]; // as protocol/history.md names it
    uint32_t person;               // whose marks it leaves out, or 0
    uint32_t left_at;              // the tick at which the sheet left its version before this one
};

// Half a second of a log.
struct batch_record {
    uint32_t branch, first_tick, last_tick;
    struct buffer lines;
};

static inline void batch_record_add(struct batch_record *batch, const struct event_grammar *grammar,
                                    const struct event *event)
{
    if (batch->lines.size == 0)
        batch->first_tick = event->tick;
    batch->last_tick = event->tick;
    event_print(grammar, event, &batch->lines);
}

enum { STRIP_MAX_TILES = 128 };

// Some tiles of the picture track.
struct strip_record {
    uint32_t branch, tick;
    struct buffer tiles; // their numbers, as little-endian uint16_t
    struct buffer image; // a JPEG file with the tiles in one column
};

struct plane_record {
    uint32_t branch, tick, position;
    char name[SNAPSHOT_NAME_SIZE];
    struct buffer compressed; // by compress_plane
};

// A sheet's state before the events of a tick. It follows its planes.
struct keyframe_record {
    uint32_t branch, tick, plane_count;
};

// A record to be written. It owns what it points to.
struct change {
    enum {
        SAVE_ROOM,
        SAVE_PHOTO,
        SAVE_PERSON,
        SAVE_HAND,
        SAVE_SHEET,
        REMOVE_SHEET,
        SAVE_BRANCH,
        DROP_DRAFT, // with id 0, all of them
        SAVE_BATCH,
        SAVE_STRIP,
        SAVE_PLANE,
        SAVE_KEYFRAME,
    } type;
    union {
        struct room_record room;
        struct buffer photo;
        struct person_record person;
        struct hand_record hand;
        struct sheet_record sheet;
        struct branch_record branch;
        struct batch_record batch;
        struct strip_record strip;
        struct plane_record plane;
        struct keyframe_record keyframe;
    };
};
