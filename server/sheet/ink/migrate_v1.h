// Reads the ink keyframes of version 1, which stored their records as raw structs. Those layouts are
// described here in literal numbers, and must never follow a change to the live structs. A field that was
// added since then needs nothing here, because it takes its default.
#pragma once

#include "sheet/record.h"

// As record_open, for a snapshot of version 1.
bool ink_v1_open(struct record_reader *reader, const struct snapshot *snapshot, const char *plane,
                 const struct record_layout *layout, struct error *error);
