// The strokes under way, one a painter: from their events to saved pixels and marks.
#pragma once

#include <stdbool.h>

#include "sheet/ink/history.h"
#include "sheet/ink/tools.h"

enum {
    HANDS_MOST = 256,             // one more ends the stroke that began first
    HANDS_SERIAL_LIMIT = 1 << 23, // a pixel's mark has 23 bits for a stroke's number
};

// A `down`, `move` or `up`.
struct ink_touch {
    uint32_t who, tick;
    struct ink_sample sample;
    bool has_pressure, has_ms; // otherwise the last pressure holds, and time is counted in ticks
};

// What a `down` chooses.
struct ink_choice {
    enum ink_tool tool;
    uint32_t rgb;
    float size, load, water;
};

// Every member is one 32-bit word, so that the hands save as a plane.
struct ink_hand {
    struct ink_author author;
    uint32_t first_tick, last_tick;
    uint32_t timed; // whether any event has given `ms`
    struct ink_charge charge;
    struct ink_stroke stroke;
};

struct ink_hands {
    struct ink_history *history;
    int32_t last_serial;
    uint32_t count;
    struct ink_hand open[HANDS_MOST]; // oldest first; zero past `count`
};

// A `down` first ends the painter's last stroke. The others do nothing if the painter has none under way.
void hands_down(struct ink_hands *hands, struct ink_touch touch, struct ink_choice choice);
void hands_move(struct ink_hands *hands, struct ink_touch touch);
void hands_up(struct ink_hands *hands, struct ink_touch touch);
void hands_cancel(struct ink_hands *hands, uint32_t who, uint32_t tick);

// Before a step: strokes that have no clock of their own pool by ticks, for a while.
void hands_linger(struct ink_hands *hands, uint32_t tick);

// Whether hands_linger() has nothing more to do from this tick on.
bool hands_at_rest(const struct ink_hands *hands, uint32_t tick);
