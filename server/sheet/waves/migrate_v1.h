// Reads the wave keyframes of version 1, which stored one raw struct as the plane "state". Its layout is
// described here in literal numbers, and must never follow a change to the live structs.
#pragma once

#include "sheet/waves/scene.h"

// As record_open: opens the part of that struct which has since become the plane of records `plane`.
bool wave_v1_open(struct record_reader *reader, const struct snapshot *snapshot, const char *kind,
                  const char *plane, const struct record_layout *layout, struct error *error);

// Call it on the objects that were read. In version 1, a protractor kept `outdated` in place of `finish`.
void wave_v1_convert_objects(struct scene *scene);
