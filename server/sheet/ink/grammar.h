// The events of an ink sheet, as protocol/ink.md specifies them.
#pragma once

#include "event/event.h"

enum ink_op {
    INK_DOWN,
    INK_MOVE,
    INK_UP,
    INK_CANCEL,
    INK_UNDO,
    INK_REDO,
    INK_FIX,
    INK_CLEAR,
    INK_UNCLEAR,
    INK_SET,
    INK_SEAL,
    INK_UNMASK,
    INK_UNMASK_ALL,
    INK_DRAWING,
    INK_DRAWING_TILE,
};

// The keys of `down`. Those of `move` are the first six, and that of `up` the first.
enum {
    KEY_MS,
    KEY_X,
    KEY_Y,
    KEY_PRESSURE,
    KEY_LEAN_X,
    KEY_LEAN_Y,
    KEY_TOOL,
    KEY_SIZE,
    KEY_COLOR,
    KEY_LOAD,
    KEY_WATER,
    KEY_RUN_OUT
};

// The keys of `set`.
enum { KEY_FLOW, KEY_BLEED, KEY_DRY, KEY_CHROMA, KEY_PAPER, KEY_MODEL, KEY_TILT_X, KEY_TILT_Y };

// The keys of `drawing_tile`.
enum { KEY_LEFT, KEY_TOP, KEY_PIXELS };

enum { INK_FARTHEST = 100000 }; // pixels from the sheet's corner, either way, that a sample may lie

extern const struct event_grammar INK_GRAMMAR;
