// The scenes that come with inkpond. Each is a file NN-NAME.jsonl of this folder, and NN orders the gallery.
#pragma once

#include "base/asset.h"

extern const struct asset PRESETS[];

struct preset_name {
    char text[64];
};

// Such as "double-slit".
struct preset_name preset_name(const struct asset *preset);

// NULL if there is none of that name.
const struct asset *preset_find(const char *name);
