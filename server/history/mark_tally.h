// Works out which of a sheet's marks are still visible, from the rules of undo and clear (protocol/ink.md)
// and without simulating. A mark is a stroke, or an edit of one of a wave sheet's objects.
//
// It does not model undo's memory limit, so a stroke that was too old to be undone counts as undone although
// it stays.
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
struct hand_tally {
    uint32_t who;
    uint32_t events;
    uint32_t other_actions; // that are neither marks nor undo, such as a fix
    bool open;              // it has a stroke under way

    // These describe its visible marks, and are set by tally_sum.
    uint32_t marks;
    uint32_t first, last; // the ticks of their first and last events
    uint32_t at_spot;     // when the latest at the spot began, or TALLY_NOWHERE

    size_t mark;        // its latest
    double x, y, reach; // of that mark, for whoever follows its path
    struct undo_stack undo, undo_before_clear;
    struct hand_tally *next;
};

// Zeroed, it is of a blank sheet.
struct tally {
    struct hand_tally *hands; // in no order
    bool painted;             // since the last clear
    struct {
        bool undoable; // it can still be undone
        uint32_t who, tick;
    } clear;

    void *index;         // of `hands`, by their `who`
    struct buffer marks; // in the order that they began
    size_t oldest;       // those before it are gone for good
};

struct tally_event {
    const struct event_form *form;
    uint32_t tick;
    bool on_sheet, at_spot; // it touches the sheet; it touches the spot that the scan asks about
    bool marker;            // it begins a stroke that `wipe` removes
    uint32_t object;        // that it names, or 0
};

// What an event turned out to do.
struct event_effect {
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
    bool on_sheet;
};

// Adds the hand if it is new.
struct hand_tally *tally_for_hand(struct tally *tally, uint32_t who);
struct event_effect tally_add(struct tally *tally, struct hand_tally *hand, const struct tally_event *event);
// Totals each hand's visible marks. Call it once, after the last event.
void tally_sum(struct tally *tally);
void tally_free(struct tally *tally);
