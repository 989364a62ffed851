// The figures of a scene that need no decoding.
#pragma once

#include "bench/harness.h"

// `before` and `after` are the server's /metrics. The bots' figures must date from between them.
void report_put(json_t *figures, const struct stage *stage, const struct http_response *before,
                const struct http_response *after);
