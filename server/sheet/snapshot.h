// A copy of a sheet's whole state, as named planes of bytes. It belongs to no thread and no back end.
// Planes are stored in room files, so each is an array of little-endian numbers, or structs saved through
// record.h.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { SNAPSHOT_MAX_PLANES = 48, SNAPSHOT_NAME_SIZE = 32, SNAPSHOT_HASH_SIZE = 33 };

struct snapshot_plane {
    char name[SNAPSHOT_NAME_SIZE];
    void *bytes;
    size_t size;
};

struct snapshot { // zeroed, it is empty
    uint32_t tick;
    int plane_count;
    struct snapshot_plane planes[SNAPSHOT_MAX_PLANES];
};

// Adds a plane of zeros for the caller to fill. Pages that are never written cost no memory.
void *snapshot_add(struct snapshot *snapshot, const char *name, size_t size);
// NULL if there is no such plane.
const struct snapshot_plane *snapshot_find(const struct snapshot *snapshot, const char *name);
// The bytes of a plane that must be there, with exactly that size.
const void *snapshot_require(const struct snapshot *snapshot, const char *name, size_t size,
                             struct error *error);
// The state's hash in hexadecimal. It covers the planes and not the tick, so a sheet at rest keeps its hash.
void snapshot_hash(const struct snapshot *snapshot, char hash[SNAPSHOT_HASH_SIZE]);
size_t snapshot_size(const struct snapshot *snapshot);
void snapshot_free(struct snapshot *snapshot);
