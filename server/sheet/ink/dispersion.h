// The spreading of wet paint in water that a broad brush has just swept: see shaders/ink/dispersion.glsl.
#pragma once

#include "sheet/ink/stamp_batch.h"
#include "sheet/ink/tools.h"

// Sets how agitated the water round a segment is. A dab, a pen, a fine brush or a sponge calms it, and so
// keeps its shape in a wash that has only just been laid.
void dispersion_agitate(struct stamp_batch *batch, const struct paint_load *load,
                        const struct stroke_segment *segment);

// One pass, which stands for eight ticks.
void dispersion_step(struct ink_canvas *canvas);
