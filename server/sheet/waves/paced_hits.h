// The hits on a quantum screen that has a `pace`. They follow the clock, so unlike those of detector.h they
// are part of the state. Each lands at random, in proportion to the probability that the screen has gathered,
// and there are never more of them than that probability accounts for.
#pragma once

#include "sheet/waves/instruments.h"

// Adds the hits that are due in one tick. If any is due, it waits for the GPU.
void paced_hits_tick(struct paced_hits *paced, const struct object *screen, uint32_t seed,
                     struct compute_field *instrument_data);
