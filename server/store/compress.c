#include "store/compress.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "base/memory.h"

enum { LEVEL = 1 }; // wet paint is mostly noise, on which higher levels gain little
// Past its least size a chunk ends at one byte in 2^CUT_BITS, so most are near the size of one saved stroke.
enum { MIN_CHUNK_BYTES = 32 << 10, MAX_CHUNK_BYTES = 256 << 10, CUT_BITS = 15, PAGE_BYTES = 4096 };
static const unsigned long long MAX_DECOMPRESSED_BYTES = 1ull << 30;

static ZSTD_CCtx *create_context(void)
{
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context)
        abort();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    return context;
}

static void compress_with(ZSTD_CCtx *context, const void *bytes, size_t size, struct buffer *compressed)
{
    size_t capacity = ZSTD_compressBound(size);
    size_t used = ZSTD_compress2(context, buffer_extend(compressed, capacity), capacity, bytes, size);
    if (ZSTD_isError(used)) // with that capacity, only for lack of memory
        abort();
    compressed->size -= capacity - used;
}

void compress_bytes(const void *bytes, size_t size, struct buffer *compressed)
{
    ZSTD_CCtx *context = create_context();
    compress_with(context, bytes, size, compressed);
    ZSTD_freeCCtx(context);
}

bool decompress_bytes(const void *compressed, size_t size, struct buffer *bytes, struct error *error)
{
    unsigned long long expected = ZSTD_getFrameContentSize(compressed, size);
    if (expected > MAX_DECOMPRESSED_BYTES)
        return error_set(error, "compressed data is damaged");
    size_t result = ZSTD_decompress(buffer_extend(bytes, expected), expected, compressed, size);
    return !ZSTD_isError(result) ||
           error_set(error, "compressed data is damaged: %s", ZSTD_getErrorName(result));
}

// ---- Planes

static bool is_all_zeros(const uint8_t *bytes, size_t size)
{
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

// Finds where a chunk ends, with a rolling hash of the last 32 bytes.
static size_t find_chunk_end(const uint8_t *bytes, size_t size)
{
    size_t most = size < MAX_CHUNK_BYTES ? size : MAX_CHUNK_BYTES;
    if (is_all_zeros(bytes, most))
        return most;
    uint32_t hash = 0;
    for (size_t i = MIN_CHUNK_BYTES; i < most; i++) {
        hash = 2 * hash + bytes[i] * 0x9e3779b1u;
        if (hash >> (32 - CUT_BITS) == 1) // not 0, which blank stretches give
            return i + 1;
    }
    return most;
}

void compress_plane(const struct snapshot_plane *plane, struct buffer *compressed)
{
    ZSTD_CCtx *context = create_context();
    const uint8_t *bytes = plane->bytes;
    for (size_t at = 0, size; at < plane->size; at += size) {
        size = find_chunk_end(bytes + at, plane->size - at);
        compress_with(context, bytes + at, size, compressed);
    }
    ZSTD_freeCCtx(context);
}

size_t compressed_chunk_size(const void *compressed, size_t size)
{
    size_t first = ZSTD_findFrameCompressedSize(compressed, size);
    assert(!ZSTD_isError(first));
    return first;
}

uint32_t compressed_chunk_sum(const void *chunk, size_t size)
{
    uint32_t sum;
    memcpy(&sum, (const uint8_t *)chunk + size - sizeof sum, sizeof sum);
    return sum;
}

static bool measure_plane(const uint8_t *compressed, size_t size, size_t *total, struct error *error)
{
    *total = 0;
    for (size_t at = 0, chunk; at < size; at += chunk) {
        chunk = ZSTD_findFrameCompressedSize(compressed + at, size - at);
        unsigned long long content = ZSTD_getFrameContentSize(compressed + at, size - at);
        if (ZSTD_isError(chunk) || content > MAX_CHUNK_BYTES || (*total += content) > MAX_DECOMPRESSED_BYTES)
            return error_set(error, "compressed data is damaged");
    }
    return true;
}

static void copy_sparsely(uint8_t *zeros, const struct buffer *bytes)
{
    for (size_t at = 0; at < bytes->size; at += PAGE_BYTES) {
        size_t size = bytes->size - at < PAGE_BYTES ? bytes->size - at : PAGE_BYTES;
        if (!is_all_zeros(bytes->bytes + at, size))
            memcpy(zeros + at, bytes->bytes + at, size);
    }
}

bool decompress_plane(const void *compressed, size_t size, struct snapshot_plane *plane, struct error *error)
{
    size_t total;
    if (!measure_plane(compressed, size, &total, error))
        return false;
    uint8_t *to = plane->bytes = memory_new(total, 1);
    plane->size = total;
    struct buffer bytes = {0};
    bool ok = true;
    for (size_t at = 0, chunk; ok && at < size; at += chunk, to += bytes.size) {
        chunk = compressed_chunk_size((const uint8_t *)compressed + at, size - at);
        bytes.size = 0;
        ok = decompress_bytes((const uint8_t *)compressed + at, chunk, &bytes, error);
        if (ok)
            copy_sparsely(to, &bytes);
    }
    buffer_free(&bytes);
    return ok;
}
