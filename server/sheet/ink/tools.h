// What each tool does with a piece of its stroke: the parameters of the kernels in shaders/ink/tools.glsl.
#pragma once

#include "sheet/ink/batch.h"
#include "sheet/ink/colour.h"
#include "sheet/ink/stroke.h"

// What a tool is charged with. Every member is one 32-bit word.
struct ink_charge {
    int32_t tool;
    struct ink_paint paint;
    float dense;       // how far past black a pen's ink is, 0 to 1
    float load, water; // of a brush, 0 to 1
    float noise;       // 0 to 1; makes one stroke's bristles and eddies differ from another's
};

struct ink_charge tools_charge(enum ink_tool tool, uint32_t rgb, float load, float water, float noise);

// Pixels beyond its radius that a tool's ragged edge may reach.
float tools_fringe(enum ink_tool tool);

// The pixels within `margin` of a piece. May reach off the sheet.
struct compute_box tools_box(const struct ink_piece *piece, float margin);

void tools_apply(struct ink_batch *batch, int32_t stroke, const struct ink_charge *charge,
                 const struct ink_piece *piece);
