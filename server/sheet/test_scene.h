// A short log for each kind of sheet, in test_scenes/. Together they use every tool and run every kernel, so
// two back ends that play them alike can be trusted to agree.
#pragma once

#include "sheet/kind.h"

// Plays the kind's scene. The hash covers the final state, the instruments, and pictures along the way.
bool test_scene_hash(const struct sheet_kind *kind, struct compute *compute, char hash[SNAPSHOT_HASH_SIZE],
                     struct error *error);
