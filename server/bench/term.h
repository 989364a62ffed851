// The benchmark of a room in which thirty pupils have had a sheet each for forty weeks.
#pragma once

#include <jansson.h>

#include "sheet/backend_choice.h"

// Each of its three spells of painting lasts for `seconds`. Returns a flat object of results, or NULL on
// error.
json_t *term_run(const struct backend_options *options, int seconds, struct error *error);
