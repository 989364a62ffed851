// What the viewers of a wave sheet saw, found by decoding their recordings once the measuring is over.
#pragma once

#include "bench/harness.h"

// Plays the sheet's log again, and compares every frame that was recorded since `from_us` with the sheet at
// that frame's tick.
bool wave_quality_run(json_t *results, const struct harness *harness, struct buffer log, int64_t from_us,
                      struct error *error);
