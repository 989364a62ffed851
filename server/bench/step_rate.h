// Benchmarks of one sheet stepped as fast as it will go, with no server and no viewer.
#pragma once

#include <jansson.h>

#include "cli/backend_flags.h"

// Each returns a flat object of figures, or NULL on error.
json_t *flood_run(const struct backend_wish *wish, int seconds, struct error *error);
json_t *ripple_run(const struct backend_wish *wish, int seconds, struct error *error);
json_t *quantum_run(const struct backend_wish *wish, int seconds, struct error *error);
