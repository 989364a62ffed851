// Exports a sheet's present scene, as the events of tick 0 that would set it up again.
#pragma once

#include "sheet/waves/wave.h"

// Appends a line for each event. It leaves out the waves, the pause, and keys that have their defaults.
void scene_export_print(const struct wave *wave, struct buffer *lines);

// Whether two sheets hold the same scene, ignoring view settings and how far sources and boats have moved.
bool scene_export_is_same(struct wave *one, struct wave *other);
