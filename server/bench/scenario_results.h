// The results of a scenario that need no decoding.
#pragma once

#include "bench/harness.h"

// `before` and `after` are the server's /metrics. The bots' results must date from between them.
void scenario_results_put(json_t *results, const struct harness *harness, const struct fetch_result *before,
                          const struct fetch_result *after);
