#include "sheet/waves/presets/preset.h"

#include <stdio.h>
#include <string.h>

// The first part of a path, without its number and its ending.
static struct preset_name first_name_in(const char *path)
{
    const char *start = strchr(path, '-') + 1;
    struct preset_name name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(start, "./"), start);
    return name;
}

struct preset_name preset_name(const struct asset *preset)
{
    return first_name_in(strchr(preset->name, '/'));
}

struct preset_name preset_topic(const struct asset *preset)
{
    return first_name_in(preset->name);
}

const struct asset *preset_find(const char *name)
{
    for (const struct asset *preset = PRESETS; preset->name; preset++) {
        struct preset_name own = preset_name(preset);
        if (strcmp(own.text, name) == 0)
            return preset;
    }
    return NULL;
}
