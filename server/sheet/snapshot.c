#include "sheet/snapshot.h"

#include <assert.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "planes are little-endian");

void *snapshot_add(struct snapshot *snapshot, const char *name, size_t size)
{
    assert(snapshot->plane_count < SNAPSHOT_MAX_PLANES && strlen(name) < SNAPSHOT_NAME_SIZE);
    struct snapshot_plane *plane = &snapshot->planes[snapshot->plane_count++];
    snprintf(plane->name, sizeof plane->name, "%s", name);
    plane->bytes = memory_new(size, 1);
    plane->size = size;
    return plane->bytes;
}

const struct snapshot_plane *snapshot_find(const struct snapshot *snapshot, const char *name)
{
    for (int i = 0; i < snapshot->plane_count; i++)
        if (strcmp(snapshot->planes[i].name, name) == 0)
            return &snapshot->planes[i];
    return NULL;
}

const void *snapshot_require(const struct snapshot *snapshot, const char *name, size_t size,
                             struct error *error)
{
    const struct snapshot_plane *plane = snapshot_find(snapshot, name);
    if (!plane)
        error_set(error, "the saved state lacks its plane \"%s\"", name);
    else if (plane->size != size)
        error_set(error, "the saved plane \"%s\" has %zu bytes, not %zu", name, plane->size, size);
    else
        return plane->bytes;
    return NULL;
}

void snapshot_hash(const struct snapshot *snapshot, char hash[SNAPSHOT_HASH_SIZE])
{
    uint8_t digest[SNAPSHOT_HASH_SIZE / 2];
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof digest);
    for (int i = 0; i < snapshot->plane_count; i++) {
        const struct snapshot_plane *plane = &snapshot->planes[i];
        uint64_t size = plane->size;
        crypto_generichash_update(&state, (const uint8_t *)plane->name, strlen(plane->name) + 1);
        crypto_generichash_update(&state, (const uint8_t *)&size, sizeof size);
        crypto_generichash_update(&state, plane->bytes, size);
    }
    crypto_generichash_final(&state, digest, sizeof digest);
    sodium_bin2hex(hash, SNAPSHOT_HASH_SIZE, digest, sizeof digest);
}

size_t snapshot_size(const struct snapshot *snapshot)
{
    size_t size = 0;
    for (int i = 0; i < snapshot->plane_count; i++)
        size += snapshot->planes[i].size;
    return size;
}

void snapshot_free(struct snapshot *snapshot)
{
    for (int i = 0; i < snapshot->plane_count; i++)
        free(snapshot->planes[i].bytes);
    snapshot->plane_count = 0;
}
