// Lets one reader of a room file see events that could not be written to it. Private to the store.
#pragma once

#include "store/room_file.h"

// From now on the reader sees the file as it is at this moment, and on top of that the branches among these
// changes, and their batches that `branch` inherits. It keeps them in memory, and holds a transaction open.
bool overlay_apply(struct room_file *reader, const struct change *changes, size_t count, uint32_t branch,
                   struct error *error);
