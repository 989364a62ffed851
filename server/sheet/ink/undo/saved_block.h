// Patches: blocks of a sheet's pixels, packed so that the history can keep many. Where any of a block is dry,
// its paint is kept exactly. Where all of it is wet, paint is kept within 32 counts, or 1.5% of the light.
// Water is kept within 1%.
#pragma once

#include "base/buffer.h"
#include "sheet/ink/medium.h"

enum {
    PATCH_SIDE = 8,                             // pixels
    PATCH_ROWS = PATCH_SIDE * INK_PIXEL_FIELDS, // unpacked, it is one square for each field, top to bottom
};

// What precedes a packed block.
struct patch_label {
    uint32_t block; // of the sheet, rows first
    uint32_t tick;  // when it was saved
    uint16_t fixes; // how often the sheet had been fixed by then
    uint16_t size;  // of what follows
};

// A run of patches, oldest first. Zeroed, it is empty.
struct ink_patches {
    struct buffer packed;
    uint32_t count;   // with those that are awaited
    uint32_t awaited; // from the shelf
    // A snapshot under way still lacks the first `owed_size` bytes, which belong at `owed_to`.
    uint8_t *owed_to;
    size_t owed_size;
};

// `words` are PATCH_ROWS rows of PATCH_SIDE, `stride` words apart.
void patches_add(struct ink_patches *patches, struct patch_label label, const uint32_t *words, size_t stride);
void patch_unpack(const uint8_t *patch, uint32_t *words, size_t stride);

struct patch_label patch_label(const uint8_t *patch);
// Where each patch begins. None may be awaited. The caller frees the list.
const uint8_t **patches_list(const struct ink_patches *patches);

// Takes a copy of bytes that may be damaged. False unless they are whole patches of blocks below the limit.
bool patches_load(struct ink_patches *patches, const uint8_t *bytes, size_t size, uint32_t block_limit);

// Gives a snapshot up to `budget` bytes of what it is owed, and returns how many.
size_t patches_pay(struct ink_patches *patches, size_t budget);
// Gives back the room that was kept for growth.
void patches_trim(struct ink_patches *patches);
// Pays what is owed, and leaves it empty.
void patches_free(struct ink_patches *patches);
