// What the viewers of an ink sheet saw, found by decoding their recordings once the measuring is over.
#pragma once

#include "bench/harness.h"

// Compares each recording of that sheet with `reference`, the server's PNG, as of when that was asked for.
// Times each of the black marks until it showed on the others' screens.
bool quality_check_run(json_t *results, const struct harness *harness, uint32_t sheet,
                       const struct fetch_result *reference, struct error *error);
