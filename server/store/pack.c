#include "store/pack.h"

#include <stdlib.h>
#include <zstd.h>

#include "base/memory.h"

enum { LEVEL = 1 }; // wet paint is mostly noise, on which higher levels gain little
static const unsigned long long MAX_UNPACKED_BYTES = 1ull << 30;

void pack(const void *bytes, size_t size, struct buffer *packed)
{
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context)
        abort();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t room = ZSTD_compressBound(size);
    size_t used = ZSTD_compress2(context, buffer_extend(packed, room), room, bytes, size);
    if (ZSTD_isError(used)) // with that much room, only for lack of memory
        abort();
    packed->size -= room - used;
    ZSTD_freeCCtx(context);
}

bool unpack(const void *packed, size_t size, struct buffer *bytes, struct error *error)
{
    unsigned long long expected = ZSTD_getFrameContentSize(packed, size);
    if (expected > MAX_UNPACKED_BYTES)
        return error_set(error, "compressed data is damaged");
    size_t result = ZSTD_decompress(buffer_extend(bytes, expected), expected, packed, size);
    return !ZSTD_isError(result) ||
           error_set(error, "compressed data is damaged: %s", ZSTD_getErrorName(result));
}

void pack_snapshot(struct snapshot *snapshot)
{
    for (struct snapshot_plane *plane = snapshot->planes; plane < snapshot->planes + snapshot->plane_count;
         plane++) {
        struct buffer packed = {0};
        pack(plane->bytes, plane->size, &packed);
        free(plane->bytes);
        plane->bytes = memory_resize(packed.bytes, packed.size);
        plane->size = packed.size;
    }
}
