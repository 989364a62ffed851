// The entropy coding of jpeg_cells.c: a bit writer, and Huffman codes tuned for wet ink.
#pragma once

#include "base/buffer.h"

// Packs bits into bytes, most significant first. The caller provides enough space at `at`.
struct bit_writer {
    uint8_t *at;
    uint64_t pending;
    int count; // of the pending bits, below 32
};

// Writes at most 32 bits.
static inline void bit_writer_put(struct bit_writer *bits, uint32_t value, int count)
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
void bit_writer_flush(struct bit_writer *bits);
// Writes the first `count` bits of the bytes.
void bit_writer_copy(struct bit_writer *bits, const uint8_t *bytes, int count);

enum huffman_table { HUFFMAN_LUMA, HUFFMAN_CHROMA };

// Appends a DHT segment that defines the codes used below. Call it or jpeg_huffman_init before them.
void jpeg_huffman_write_tables(struct buffer *file);
void jpeg_huffman_init(void);
// Writes a block's DC coefficient, given as its difference from the previous block's in that component.
void jpeg_huffman_put_dc(struct bit_writer *bits, enum huffman_table table, int difference);
// Writes a block's 63 quantised AC coefficients, given rows first. None may exceed 255.
void jpeg_huffman_put_ac(struct bit_writer *bits, enum huffman_table table, const int16_t coefficients[64]);

// The order in which JPEG lists a block's coefficients.
extern const uint8_t JPEG_ZIGZAG[64];
