// Turns a segment of a stroke into stamps: the parameters of the kernels in shaders/ink/tools.glsl.
#pragma once

#include "sheet/ink/stamp_batch.h"
#include "sheet/ink/tools.h"

// A broad brush with colour changes the paper that it already covers only slowly, so most of its segments
// stamp just their leading edge. This sets a brush's `edge_only` and `unrubbed`, and keeps that distance for
// the next segment.
void tool_plan_stamp(float *unrubbed, const struct paint_load *load, struct stroke_segment *segment);

// Adds the tool's mark to the batch, and its push on the water if it stirs. `stroke` is the serial number.
// Returns the pixels that the mark may reach.
struct compute_box tool_stamp(struct stamp_batch *batch, int32_t stroke, const struct paint_load *load,
                              const struct stroke_segment *segment);
