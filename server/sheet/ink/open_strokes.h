// The open strokes, one for each painter. It turns their pointer events into blocks saved for undo and
// stamps on the canvas. The events add tasks, and none may be pending when one of them is called.
#pragma once

#include <stdbool.h>

#include "sheet/ink/drawing_tile.h"
#include "sheet/ink/flat_edge.h"
#include "sheet/ink/masks.h"
#include "sheet/ink/reservoirs.h"
#include "sheet/ink/stirring.h"
#include "sheet/ink/stroke_path.h"
#include "sheet/ink/tools.h"
#include "sheet/ink/undo/undo.h"

enum {
    MAX_OPEN_STROKES = RESERVOIR_SLOTS, // one more ends the stroke that began first
    STROKE_SERIAL_LIMIT = 1 << 23,      // a pixel's mark has 23 bits for a stroke's number
};

// A `down`, `move` or `up`.
struct pointer_event {
    uint32_t who, tick;
    struct ink_sample sample;
    bool has_pressure, has_lean,
        has_ms; // otherwise the last pressure and lean hold, and time is counted in ticks
};

// The tool and its settings, as a `down` gives them.
struct tool_settings {
    int32_t tool; // in INK_TOOLS
    uint32_t rgb;
    float size, load, water, run_out;
};

// Saved through its table in records.c.
struct open_stroke {
    struct stroke_id id;
    uint32_t first_tick, last_tick;
    uint32_t timed;      // whether any event has given `ms`
    uint32_t is_drawing; // it is made of tiles, and has no path
    struct paint_load load;
    struct stroke_path path;
    struct stirring stirring;
    float unrubbed; // see tool_plan_stamp()
    struct flat_edge edge;
    struct reservoir_use reservoir;
};

struct open_strokes {
    struct ink_undo *undo;
    struct ink_reservoirs *reservoirs;
    struct ink_masks *masks;
    int32_t last_serial;
    uint32_t count;
    struct open_stroke all[MAX_OPEN_STROKES]; // oldest first
};

// A `down` first ends the painter's last stroke. The others do nothing if the painter has no open stroke.
void open_strokes_down(struct open_strokes *strokes, struct pointer_event pointer,
                       struct tool_settings settings);
void open_strokes_move(struct open_strokes *strokes, struct pointer_event pointer);
void open_strokes_up(struct open_strokes *strokes, struct pointer_event pointer);
void open_strokes_cancel(struct open_strokes *strokes, uint32_t who, uint32_t tick);

// A drawing is a stroke that begins in place of a `down`, takes tiles in place of moves, and ends as any
// other.
void open_strokes_begin_drawing(struct open_strokes *strokes, uint32_t who, uint32_t tick);
void open_strokes_add_tile(struct open_strokes *strokes, uint32_t who, const struct drawing_tile *tile,
                           uint32_t tick);

// Ends the painter's stroke, and rubs off their own masking fluid or everyone's.
void open_strokes_unmask(struct open_strokes *strokes, uint32_t who, bool everyones, uint32_t tick);

// Before a step: a resting stroke whose events give no `ms` grows its blot by counting ticks, for a limited
// time.
void open_strokes_step(struct open_strokes *strokes, uint32_t tick);

// Whether open_strokes_step() has nothing more to do from this tick on.
bool open_strokes_at_rest(const struct open_strokes *strokes, uint32_t tick);
