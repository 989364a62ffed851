// What the viewers of an ink sheet saw, found by decoding their recordings once the measuring is over.
#pragma once

#include "bench/harness.h"

// Compares each recording of that sheet with `truth`, the server's PNG, as of when that was asked for. Times
// each of the black marks until it showed on the others' screens.
bool review_put(json_t *figures, const struct stage *stage, uint32_t sheet, const struct http_response *truth,
                struct error *error);
