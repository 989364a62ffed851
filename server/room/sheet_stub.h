// Stands in for the state of a sheet that is not in memory. It has the sheet's size, tick and settings, and
// is at rest. It may be described and destroyed, but not painted on, shaded or saved.
#pragma once

#include "sheet/sheet.h"

// Takes the settings. If they are NULL, it gives those of a blank sheet.
struct sheet *sheet_stub_create(struct compute *compute, const struct sheet_spec *spec, uint32_t tick,
                                json_t *settings);
