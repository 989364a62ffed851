// The tools, and the paint that they hold. To add one, give it a row in shaders/ink/tool_table.glsl, and
// write whichever functions of that row are new.
#pragma once

#include <stdbool.h>

#include "ink/tool_table.glsl"
#include "sheet/ink/colour.h"
#include "sheet/ink/model.h"
#include "sheet/ink/segment.h"

#define TOOL_NUMBER(name, ...) INK_TOOL_##name,
enum { INK_TOOL_TABLE(TOOL_NUMBER) INK_TOOL_COUNT };
#undef TOOL_NUMBER

// What a tool holds during a stroke. It is saved through the table in records.c.
struct paint_load {
    int32_t tool;  // in INK_TOOLS
    int32_t model; // the sheet's, when the stroke began
    struct ink_paint paint;
    float dense;         // how far past black a pen's ink is, 0 to 1
    float amount, water; // the `load` and `water` of the stroke's `down`, 0 to 1
    float run_out;       // of the `down` too
    float spent;         // 0 to 1; how far a brush has run out. Only paint_load_after() sets it
    float noise;         // 0 to 1; makes one stroke's bristles and eddies differ from another's
};

// From 0 for clean water to 1 for a brush that has any noticeable colour.
static inline float paint_load_share(const struct paint_load *load)
{
    return fminf(8 * load->amount, 1);
}

// The depth of the water that a brush lays.
float paint_load_wetness(const struct paint_load *load);

// What is left on a tool of that usual radius when it has travelled so many pixels.
struct paint_load paint_load_after(const struct paint_load *load, float radius, float travelled);

// How a tool is held.
struct tool_pose {
    float pressure;
    float slowness; // falls from 1 at rest towards 0
    float side;     // 0 to 1; how far a stylus has been laid on its side
    float size;     // the factor of its `size`, which is 1 in the middle
};

// A row of shaders/ink/tool_table.glsl, which says what each member means.
struct ink_tool {
    float (*radius)(struct tool_pose pose); // in pixels, before the tool's scale is applied
    // Sets `paint` and `dense`, which start at zero, from 0xRRGGBB and the other members.
    void (*fill)(struct paint_load *load, uint32_t rgb, float chroma);
    float (*contact)(const struct paint_load *load, const struct stroke_segment *segment);
    float fringe;
    unsigned flags;
};

extern const struct ink_tool INK_TOOLS[INK_TOOL_COUNT];
extern const char *const INK_TOOL_NAMES[]; // in the same order, then NULL

static inline bool tool_has(int32_t tool, unsigned flag)
{
    return INK_TOOLS[tool].flags & flag;
}
