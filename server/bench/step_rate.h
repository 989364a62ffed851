// Benchmarks of one sheet stepped as fast as it will go, with no server and no viewer.
#pragma once

#include <jansson.h>

#include "sheet/backend_choice.h"

// Each returns a flat object of results, or NULL on error.
json_t *step_rate_flood(const struct backend_options *options, int seconds, struct error *error);
json_t *step_rate_tilted(const struct backend_options *options, int seconds, struct error *error);
json_t *step_rate_ripple(const struct backend_options *options, int seconds, struct error *error);
json_t *step_rate_quantum(const struct backend_options *options, int seconds, struct error *error);
