// Which of a sheet's marks still show, by the rules of undo and clear (protocol/ink.md) and with no
// simulation. A mark is a stroke, or an act on one of a wave sheet's objects.
//
// It cannot see the undo pool, so a stroke that had left the pool counts as undone although it stays.
#pragma once

#include "event/event.h"

enum { TALLY_UNDO_DEPTH = 20 };
#define TALLY_NOWHERE UINT32_MAX

// The marks that a hand can undo, oldest first, and then those that it can redo.
struct undo_stack {
    size_t marks[TALLY_UNDO_DEPTH];
    int done, count;
};

// What one hand did.
struct trace {
    uint32_t who;
    uint32_t events;
    uint32_t acts; // that are neither marks nor undo, such as a fix
    bool open;     // it has a stroke under way

    // Of its marks that show, from tally_sum.
    uint32_t marks;
    uint32_t first, last; // the ticks of their first and last events
    uint32_t here;        // when the latest at the spot began, or TALLY_NOWHERE

    size_t mark;        // its latest
    double x, y, reach; // of that mark, for whoever follows its path
    struct undo_stack undo, undo_before_clear;
    struct trace *next;
};

// Zeroed, it is of a blank sheet.
struct tally {
    struct trace *traces; // in no order
    bool painted;         // since the last clear
    struct {
        bool stands; // it can be taken back
        uint32_t who, tick;
    } clear;

    void *index;         // of the traces
    struct buffer marks; // in the order that they began
    size_t oldest;       // those before it are gone for good
};

struct tally_event {
    const struct event_form *form;
    uint32_t tick;
    bool lands, here; // it touches the sheet; it touches the spot that is asked about
    bool marker;      // it begins a stroke that `wipe` removes
    uint32_t object;  // that it names, or 0
};

// What an event turned out to do.
struct effect {
    enum {
        EFFECT_NONE,    // such as an undo with nothing to undo
        EFFECT_MARK,    // it is a mark, or part of one
        EFFECT_UNDO,    // or a redo, of a mark
        EFFECT_CLEAR,   // of something
        EFFECT_UNCLEAR, // by either op
        EFFECT_OTHER,   // a fix, a setting and the like
    } kind;
    uint32_t who, tick;
    uint32_t since; // when the mark or the clear that it concerns began
    bool lands;
};

// Adds the hand if it is new.
struct trace *tally_trace(struct tally *tally, uint32_t who);
struct effect tally_add(struct tally *tally, struct trace *trace, const struct tally_event *event);
// Once, after the last event.
void tally_sum(struct tally *tally);
void tally_free(struct tally *tally);
