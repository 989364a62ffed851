// The flat object that a benchmark prints.
#pragma once

#include <jansson.h>

#include "base/buffer.h"

// Rounded to two decimals. A value that is not finite is left out.
void figures_put(json_t *figures, const char *name, double value);
// Sorts the int64_t microseconds in `times`, and puts NAME_p50_ms, NAME_p95_ms and NAME_p99_ms if there are
// any.
void figures_put_spread(json_t *figures, const char *name, struct buffer *times);
