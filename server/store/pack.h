// zstd frames, with their size and a checksum.
#pragma once

#include "base/buffer.h"
#include "sheet/snapshot.h"

// Both append to their last buffer.
void pack(const void *bytes, size_t size, struct buffer *packed);
bool unpack(const void *packed, size_t size, struct buffer *bytes, struct error *error);

// A plane is packed as a run of frames, its chunks. They are cut where the content says, so that whatever two
// planes have in common gives equal chunks even if it has moved.
void pack_plane(const struct snapshot_plane *plane, struct buffer *packed);
// The size of the first chunk of what pack_plane made.
size_t pack_chunk_size(const void *packed, size_t size);
// The checksum that a chunk ends with.
uint32_t pack_chunk_sum(const void *chunk, size_t size);
// Gives the plane its bytes, which the caller frees even after a failure. Blank pages take no memory.
bool unpack_plane(const void *packed, size_t size, struct snapshot_plane *plane, struct error *error);
