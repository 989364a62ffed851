// A benchmark: bots on one full-HD ink sheet of a real server.
#pragma once

#include <jansson.h>

#include "base/error.h"

struct scene {
    const char *name;
    int painters, watchers;
    int view_width, view_height; // a painter's; watchers see the whole sheet
    int seconds;
};

// Returns a flat object of figures, or NULL on error. `flags` are the server's, and end with NULL.
json_t *scene_run(const struct scene *scene, const char *const *flags, struct error *error);
