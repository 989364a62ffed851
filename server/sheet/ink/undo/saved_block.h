// Blocks of 8x8 pixels, packed so that undo can keep many, and lists of them. Where any of a block is dry,
// its paint is kept exactly. Where all of it is wet, paint is kept within 32 counts, or 1.5% of the light.
// Water is kept within 1%.
#pragma once

#include <stdatomic.h>

#include "base/buffer.h"
#include "sheet/ink/canvas.h"

enum {
    BLOCK_SIDE = 8,                             // pixels
    BLOCK_ROWS = BLOCK_SIDE * INK_PIXEL_FIELDS, // unpacked, it is one square for each field, top to bottom
    BLOCK_MAX_BYTES = 2160,                     // packed, with its header
};

// What precedes a packed block. saved_block.c gives its bytes.
struct block_header {
    uint32_t block; // of the sheet, rows first
    uint32_t tick;  // when it was saved
    uint16_t fixes; // how often the sheet had been fixed by then
    uint16_t size;  // of what follows
};

// Packed blocks, oldest first. Zeroed, it is empty.
struct block_list {
    struct buffer packed;
    uint32_t count;   // including the awaited ones
    uint32_t awaited; // still being read back, by staging.c
    uint8_t *pending_to;
    size_t pending_size;
    atomic_int *owners; // of the packed bytes, if lists of other sheets may have them too
};

// `words` are BLOCK_ROWS rows of BLOCK_SIDE, `stride` words apart.
void block_list_add(struct block_list *list, struct block_header header, const uint32_t *words,
                    size_t stride);
void block_unpack(const uint8_t *packed_block, uint32_t *words, size_t stride);

struct block_header block_header(const uint8_t *packed_block);
// Where the next block of its list begins.
const uint8_t *block_next(const uint8_t *packed_block);

// Takes a copy of bytes that may be damaged. False unless they are whole blocks, numbered below the limit.
bool block_list_load(struct block_list *list, const uint8_t *bytes, size_t size, uint32_t block_limit);

// Copies up to `budget` of the pending bytes to their snapshot, and returns how many.
size_t block_list_copy_pending(struct block_list *list, size_t budget);
// If the lists are equal, frees the first one's bytes and lets it use the other's until either grows.
void block_list_share(struct block_list *list, struct block_list *other);
// Frees the list's unused capacity.
void block_list_trim(struct block_list *list);
// Copies the pending bytes first, and leaves the list empty.
void block_list_free(struct block_list *list);
