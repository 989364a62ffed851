// Currents: Stable Fluids on a grid of 4x4 pixels (the quarter grid), wherever a brush has recently stirred
// the water. A step of the flow is these three calls, and stands for two ticks.
#pragma once

#include "sheet/ink/canvas.h"

// Advects the velocity and applies vorticity confinement. The result is not free of divergence.
void currents_advance(struct ink_canvas *canvas);

// Takes the divergence out of the velocity.
void currents_project(struct ink_canvas *canvas);

// Moves water and loose paint as far as the current goes in a step. Slow water goes twice as far, and only if
// `slow_too`, which must be true at every other step.
void currents_drag(struct ink_canvas *canvas, bool slow_too);
