#include "sheet/waves/presets/preset.h"

#include <stdio.h>
#include <string.h>

struct preset_name preset_name(const struct asset *preset)
{
    const char *start = strchr(preset->name, '-') + 1;
    struct preset_name name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(start, "."), start);
    return name;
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
