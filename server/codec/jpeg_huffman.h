// JPEG's entropy coding: bits, and codes that suit wet ink.
#pragma once

#include "base/buffer.h"

// Bits on their way into bytes, first bit highest. The caller provides enough space at `at`.
struct bits {
    uint8_t *at;
    uint64_t pending;
    int count; // of the pending bits, below 32
};

// At most 32 at a time.
static inline void bits_put(struct bits *bits, uint32_t value, int count)
{
    bits->pending = bits->pending << count | value;
    bits->count += count;
    if (bits->count >= 32) {
        bits->count -= 32;
        uint32_t word = (uint32_t)(bits->pending >> bits->count);
        for (int shift = 24; shift >= 0; shift -= 8)
            *bits->at++ = (uint8_t)(word >> shift);
    }
}

// Fills the last byte with ones, and writes all that is pending.
void bits_flush(struct bits *bits);
// The first `count` bits of the bytes.
void bits_copy(struct bits *bits, const uint8_t *bytes, int count);

enum huffman_table { HUFFMAN_LUMA, HUFFMAN_CHROMA };

// Appends a DHT segment that defines the codes used below. Call it or huffman_prepare before them.
void huffman_write_tables(struct buffer *file);
void huffman_prepare(void);
// A block's mean, as its difference from the last block's of that component.
void huffman_put_mean(struct bits *bits, enum huffman_table table, int difference);
// The other 63 of a block's quantised coefficients, given rows first. None may pass 255.
void huffman_put_detail(struct bits *bits, enum huffman_table table, const int16_t coefficients[64]);

// The order in which JPEG lists a block.
extern const uint8_t ZIGZAG[64];
