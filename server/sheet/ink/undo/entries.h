// The pool of things that can be taken back, and who loses one when it is full. All of it is state.
#pragma once

#include "sheet/ink/shelf.h"

enum {
    DEEDS_EACH = 20,   // strokes that a painter can undo
    DEEDS_MOST = 4096, // of all painters together
};

// The stroke that an operation concerns.
struct ink_author {
    uint32_t who;
    int32_t stroke; // its serial number, from 1
};

enum deed_standing {
    DEED_OPEN,      // a stroke under way
    DEED_DONE,      // one that is on the sheet
    DEED_UNDONE,    // one that can be redone
    DEED_ABANDONED, // one that cannot. What another stroke hides of it goes when that is undone
    DEED_CLEAR,     // the last clear
    DEED_STANDINGS
};

enum deed_layer {
    DEED_UNDER,  // what was there before
    DEED_AROUND, // an open brush stroke: the wet paint that it may have pushed
    DEED_ITSELF, // an undone stroke: what a redo brings back
    DEED_LAYERS
};

// Every member is one 32-bit word, so that it saves as part of a plane.
struct deed_record {
    struct ink_author author;
    uint32_t standing;
    uint32_t tick;    // when that last changed
    uint32_t partial; // whether some of what lay under it could not be saved
    uint32_t cleared; // whether it went with the last clear, and can be reached only by undoing that
    struct compute_box bounds;
};

struct ink_deed {
    struct deed_record record;
    struct ink_patches layers[DEED_LAYERS];
    uint8_t *held;       // derived, while it is open: for each block, a bit for each layer that has it
    uint32_t held_under; // how many have DEED_UNDER
};

struct ink_deeds {
    struct ink_shelf *shelf;
    size_t budget; // bytes, for the strokes that have ended
    int count;
    struct ink_deed *all[DEEDS_MOST]; // in the order that they began
};

void deeds_init(struct ink_deeds *deeds, struct ink_shelf *shelf);

// There must be fewer than DEEDS_MOST.
struct ink_deed *deeds_add(struct ink_deeds *deeds, struct deed_record record);
void deeds_remove(struct ink_deeds *deeds, struct ink_deed *deed);
// Removes those that pass a test.
void deeds_remove_if(struct ink_deeds *deeds, bool (*test)(const struct deed_record *record));

// The painter's newest or oldest deed of that standing which is within reach, or NULL.
struct ink_deed *deeds_newest(const struct ink_deeds *deeds, uint32_t who, enum deed_standing standing);
struct ink_deed *deeds_oldest(const struct ink_deeds *deeds, uint32_t who, enum deed_standing standing);

// Leaves the painter no more than `most` strokes to undo.
void deeds_limit(struct ink_deeds *deeds, uint32_t who, int most);

// Removes strokes until the rest fit the budget and leave a place for one more: first those that were cleared
// away, then those of painters who have long been idle, then the oldest of whoever holds most.
void deeds_make_room(struct ink_deeds *deeds, uint32_t tick);
