// The scenes that come with inkpond. Each is a file N-TOPIC/N-NAME.jsonl below this folder. The numbers order
// the gallery.
#pragma once

#include "base/asset.h"

extern const struct asset PRESETS[];

struct preset_name {
    char text[64];
};

// Such as "double-slit".
struct preset_name preset_name(const struct asset *preset);

// Such as "interference".
struct preset_name preset_topic(const struct asset *preset);

// NULL if there is none of that name.
const struct asset *preset_find(const char *name);
