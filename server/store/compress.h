// Compresses log batches and keyframe planes as zstd frames, each with its size and a checksum.
#pragma once

#include "base/buffer.h"
#include "sheet/snapshot.h"

// Both append to their last buffer.
void compress_bytes(const void *bytes, size_t size, struct buffer *compressed);
bool decompress_bytes(const void *compressed, size_t size, struct buffer *bytes, struct error *error);

// A plane is compressed as a run of frames, called chunks. Chunking is content-defined, so data that two
// planes share gives equal chunks even if it has moved.
void compress_plane(const struct snapshot_plane *plane, struct buffer *compressed);
// The size of the first chunk of what compress_plane made.
size_t compressed_chunk_size(const void *compressed, size_t size);
// The checksum that a chunk ends with.
uint32_t compressed_chunk_sum(const void *chunk, size_t size);
// Allocates the plane's bytes, which the caller frees even after a failure. Pages of zeros take no memory.
bool decompress_plane(const void *compressed, size_t size, struct snapshot_plane *plane, struct error *error);
