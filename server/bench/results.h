// The flat object that a benchmark prints.
#pragma once

#include <jansson.h>

#include "base/buffer.h"

// Rounded to two decimals. A value that is not finite is left out.
void results_put(json_t *results, const char *name, double value);
// Sorts the int64_t microseconds in `times`, and puts NAME_p50_ms, NAME_p95_ms and NAME_p99_ms if there are
// any.
void results_put_percentiles(json_t *results, const char *name, struct buffer *times);
