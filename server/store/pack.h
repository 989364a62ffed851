// zstd frames, with their size and a checksum.
#pragma once

#include "base/buffer.h"
#include "sheet/snapshot.h"

// Both append to their last buffer.
void pack(const void *bytes, size_t size, struct buffer *packed);
bool unpack(const void *packed, size_t size, struct buffer *bytes, struct error *error);
// Replaces each plane by its packed form.
void pack_snapshot(struct snapshot *snapshot);
