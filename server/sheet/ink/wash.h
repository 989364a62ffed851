// Steps the water on a sheet by one tick: it flows, levels out, diffuses its paint and dries.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "sheet/ink/canvas.h"

// Call it with parts from 0, each a few passes, until it returns true.
bool wash_step_part(struct ink_canvas *canvas, uint32_t tick, int part);

// True only if a step would change nothing. It may stay false for a few steps longer than that.
bool wash_at_rest(const struct ink_canvas *canvas);

// About how much water a wet pixel loses in a tick, in brush-loads.
float wash_evaporation(const struct ink_settings *settings);
