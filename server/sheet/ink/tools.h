// What each tool does with a segment of its stroke: the parameters of the kernels in shaders/ink/tools.glsl.
#pragma once

#include "sheet/ink/colour.h"
#include "sheet/ink/stamp_batch.h"
#include "sheet/ink/stroke_path.h"

// What a tool is charged with. Every member is one 32-bit word.
struct paint_load {
    int32_t tool;
    struct ink_paint paint;
    float dense;         // how far past black a pen's ink is, 0 to 1
    float amount, water; // of a brush, 0 to 1
    float noise;         // 0 to 1; makes one stroke's bristles and eddies differ from another's
};

struct paint_load tools_load(enum ink_tool tool, uint32_t rgb, float amount, float water, float noise);

// Pixels beyond its radius that a tool's ragged edge may reach.
float tools_fringe(enum ink_tool tool);

// The pixels within `margin` of a segment. May reach off the sheet.
struct compute_box tools_box(const struct stroke_segment *segment, float margin);

void tools_apply(struct stamp_batch *batch, int32_t stroke, const struct paint_load *load,
                 const struct stroke_segment *segment);
