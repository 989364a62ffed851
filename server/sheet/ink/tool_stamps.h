// Turns a segment of a stroke into stamps: the parameters of the kernels in shaders/ink/tools.glsl.
#pragma once

#include "sheet/ink/stamp_batch.h"
#include "sheet/ink/tools.h"

// Adds the tool's mark to the batch, and its push on the water if it stirs. `stroke` is the serial number.
// Returns the pixels that the mark may reach.
struct compute_box tool_stamp(struct stamp_batch *batch, int32_t stroke, const struct paint_load *load,
                              const struct stroke_segment *segment);
