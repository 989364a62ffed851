#include "sheet/ink/grammar.h"

#include "base/memory.h"
#include "sheet/ink/tools.h"

// In the order of enum ink_paper.
static const char *const PAPERS[] = {"smooth", "cold", "rough", NULL};

#define PLACE(key)                                                                           \
    {                                                                                        \
        key, EVENT_NUMBER, .min = -INK_FARTHEST, .max = INK_FARTHEST, .steps_per_unit = 100, \
                           .required = true                                                  \
    }
#define SHARE(key, usual)                                                                  \
    {                                                                                      \
        key, EVENT_NUMBER, .min = 0, .max = 1, .steps_per_unit = 1000, .fallback = (usual) \
    }
#define SIGNED(key, usual)                                                                  \
    {                                                                                       \
        key, EVENT_NUMBER, .min = -1, .max = 1, .steps_per_unit = 1000, .fallback = (usual) \
    }

static const struct event_key STROKE_KEYS[] = {
    [KEY_MS] = {"ms", EVENT_NUMBER, .min = 0, .max = 1e9, .steps_per_unit = 100},
    [KEY_X] = PLACE("x"),
    [KEY_Y] = PLACE("y"),
    [KEY_PRESSURE] = SHARE("pressure", 0.5),
    [KEY_LEAN_X] = SIGNED("lean_x", 0),
    [KEY_LEAN_Y] = SIGNED("lean_y", 0),
    [KEY_TOOL] = {"tool", EVENT_WORD, .words = INK_TOOL_NAMES},
    [KEY_SIZE] = SIGNED("size", 0.5),
    [KEY_COLOR] = {"color", EVENT_COLOR, .fallback = 0x000000},
    [KEY_LOAD] = SHARE("load", 0),
    [KEY_WATER] = SHARE("water", 1),
    [KEY_RUN_OUT] = SHARE("run_out", 0),
};

static const struct event_key SET_KEYS[] = {
    [KEY_FLOW] = SHARE("flow", 0.5),
    [KEY_BLEED] = SHARE("bleed", 0.5),
    [KEY_DRY] = SHARE("dry", 0.5),
    [KEY_CHROMA] = SHARE("chroma", 0.5),
    [KEY_PAPER] = {"paper", EVENT_WORD, .words = PAPERS, .fallback = 1},
    [KEY_MODEL] = {"model", EVENT_INTEGER, .min = 1, .max = INK_NEWEST_MODEL, .fallback = INK_NEWEST_MODEL},
    [KEY_TILT_X] = SIGNED("tilt_x", 0),
    [KEY_TILT_Y] = SIGNED("tilt_y", 0),
};

static const struct event_key DRAWING_TILE_KEYS[] = {
    [KEY_LEFT] = {"left", EVENT_INTEGER, .max = INK_FARTHEST, .required = true},
    [KEY_TOP] = {"top", EVENT_INTEGER, .max = INK_FARTHEST, .required = true},
    [KEY_PIXELS] = {"pixels", EVENT_TEXT, .required = true},
};

static const struct event_form FORMS[] = {
    [INK_DOWN] = {"down", STROKE_KEYS, COUNT_OF(STROKE_KEYS), .stroke = EVENT_STROKE_BEGINS},
    [INK_MOVE] = {"move", STROKE_KEYS, KEY_LEAN_Y + 1, .stroke = EVENT_STROKE_GOES_ON},
    [INK_UP] = {"up", STROKE_KEYS, KEY_MS + 1, .stroke = EVENT_STROKE_ENDS},
    [INK_CANCEL] = {"cancel", .stroke = EVENT_STROKE_ENDS},
    [INK_UNDO] = {.op = "undo"},
    [INK_REDO] = {.op = "redo"},
    [INK_FIX] = {"fix", .authority = EVENT_FOR_SETTERS},
    [INK_CLEAR] = {"clear", .authority = EVENT_FOR_HOSTS},
    [INK_UNCLEAR] = {"unclear", .authority = EVENT_FOR_HOSTS},
    [INK_SET] = {"set", SET_KEYS, COUNT_OF(SET_KEYS), .authority = EVENT_FOR_SETTERS},
    [INK_SEAL] = {"seal", .authority = EVENT_FOR_HOSTS},
    [INK_UNMASK] = {.op = "unmask"},
    [INK_UNMASK_ALL] = {"unmask_all", .authority = EVENT_FOR_SETTERS_AND_SHEET_OWNERS},
    [INK_DRAWING] = {"drawing", .stroke = EVENT_STROKE_BEGINS, .authority = EVENT_FOR_SHEET_OWNERS},
    [INK_DRAWING_TILE] = {"drawing_tile", DRAWING_TILE_KEYS, COUNT_OF(DRAWING_TILE_KEYS),
                          .stroke = EVENT_STROKE_GOES_ON, .authority = EVENT_FOR_SHEET_OWNERS},
};

const struct event_grammar INK_GRAMMAR = {FORMS, COUNT_OF(FORMS)};
