// Point and line sources: their motion, and how hard they must pump to make their signal.
#pragma once

#include "sheet/waves/ripple/solver.h"

// Moves each source among the objects on by one step, and pumps the water. `travelled` is how far waves have
// gone since the water was calm, in cells. A source that was moved glides to its new place over the
// `steps_left` of this tick.
void source_step_all(struct ripple_solver *solver, const struct ripple_settings *settings,
                     struct object *objects, size_t count, double travelled, int steps_left);
