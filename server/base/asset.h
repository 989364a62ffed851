// Files compiled into the binary by inkpond_embed, in tables that end with a NULL name.
#pragma once

#include <stddef.h>

struct asset {
    const char *name;
    const char *bytes; // followed by a NUL
    size_t size;
};

// NULL if the table has no such file.
const struct asset *asset_find(const struct asset *table, const char *name);
