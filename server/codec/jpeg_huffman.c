#include "codec/jpeg_huffman.h"

#include <pthread.h>
#include <stdlib.h>

enum { MAX_CODE_BITS = 16, MAX_RUN = 15, MAX_DC_SIZE = 11, MAX_AC_SIZE = 8 };
enum { DEFINE_HUFFMAN_TABLES = 0xc4 };

const uint8_t JPEG_ZIGZAG[64] = {0,  1,  8,  16, 9,  2,  3,  10, 17, 24, 32, 25, 18, 11, 4,  5,
                                 12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6,  7,  14, 21, 28,
                                 35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51,
                                 58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63};

// Code lengths, from the symbols counted in the `class` benchmark. A row is a run of zeros, and a column the
// size in bits of the value that follows. Those left out are the longest.
static const uint8_t DC_LENGTHS[2][MAX_DC_SIZE + 1] = {
    {5, 4, 3, 3, 2, 2, 3, 6, 7, 8, 10, 9},
    {3, 3, 2, 2, 3, 4, 5, 6, 8, 9, 8, 8},
};
static const uint8_t AC_LENGTHS[2][MAX_RUN + 1][MAX_AC_SIZE + 1] = {
    {{3, 2, 3, 3, 5, 6, 8, 11},
     {0, 3, 5, 7, 9, 11},
     {0, 5, 7, 9, 12},
     {0, 5, 8, 11},
     {0, 6, 9, 12},
     {0, 6, 9, 13},
     {0, 7, 10},
     {0, 7, 11},
     {0, 8, 11},
     {0, 8, 12},
     {0, 8, 12},
     {0, 8, 13},
     {0, 9, 13},
     {0, 9},
     {0, 10},
     {8, 11}},
    {{2, 2, 3, 4, 6, 8, 12},
     {0, 4, 5, 7, 10, 13},
     {0, 5, 7, 10, 13},
     {0, 5, 8, 10},
     {0, 6, 9, 12},
     {0, 6, 9, 12},
     {0, 6, 10},
     {0, 6, 10},
     {0, 7, 11},
     {0, 7, 12},
     {0, 8, 12},
     {0, 8, 12},
     {0, 8, 13},
     {0, 8, 13},
     {0, 9},
     {7, 10}},
};

struct code {
    uint16_t bits;
    uint8_t length; // 0 if the symbol has none
};

static struct code dc_codes[2][256], ac_codes[2][256];

void bit_writer_flush(struct bit_writer *bits)
{
    int spare = -bits->count & 7;
    bit_writer_put(bits, (1u << spare) - 1, spare);
    for (; bits->count > 0; bits->count -= 8)
        *bits->at++ = (uint8_t)(bits->pending >> (bits->count - 8));
}

void bit_writer_copy(struct bit_writer *bits, const uint8_t *bytes, int count)
{
    for (; count >= 32; count -= 32, bytes += 4)
        bit_writer_put(bits, (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3], 32);
    for (; count > 0; count -= 8, bytes++)
        bit_writer_put(bits, count < 8 ? *bytes >> (8 - count) : *bytes, count < 8 ? count : 8);
}

// JPEG derives the bits from the lengths: they count upward, shortest codes first.
static void assign_codes(struct code codes[256])
{
    unsigned next = 0;
    for (int length = 1; length <= MAX_CODE_BITS; length++, next *= 2)
        for (int symbol = 0; symbol < 256; symbol++)
            if (codes[symbol].length == length)
                codes[symbol].bits = (uint16_t)next++;
}

static void make_codes(void)
{
    for (int table = 0; table < 2; table++) {
        for (int size = 0; size <= MAX_DC_SIZE; size++)
            dc_codes[table][size].length = DC_LENGTHS[table][size];
        for (int run = 0; run <= MAX_RUN; run++) {
            for (int size = run == 0 || run == MAX_RUN ? 0 : 1; size <= MAX_AC_SIZE; size++) {
                uint8_t length = AC_LENGTHS[table][run][size];
                ac_codes[table][run << 4 | size].length = length ? length : MAX_CODE_BITS;
            }
        }
        assign_codes(dc_codes[table]);
        assign_codes(ac_codes[table]);
    }
}

void jpeg_huffman_init(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_codes);
}

static void write_table(struct buffer *file, uint8_t id, const struct code codes[256])
{
    uint8_t head[1 + MAX_CODE_BITS] = {id}, symbols[256];
    size_t count = 0;
    for (int length = 1; length <= MAX_CODE_BITS; length++) {
        for (int symbol = 0; symbol < 256; symbol++) {
            if (codes[symbol].length == length) {
                head[length]++;
                symbols[count++] = (uint8_t)symbol;
            }
        }
    }
    buffer_append(file, head, sizeof head);
    buffer_append(file, symbols, count);
}

void jpeg_huffman_write_tables(struct buffer *file)
{
    jpeg_huffman_init();
    buffer_append(file, (uint8_t[]){0xff, DEFINE_HUFFMAN_TABLES, 0, 0}, 4);
    size_t length_at = file->size - 2;
    for (int table = 0; table < 2; table++) {
        write_table(file, table, dc_codes[table]);
        write_table(file, 0x10 | table, ac_codes[table]);
    }
    file->bytes[length_at] = (uint8_t)((file->size - length_at) >> 8);
    file->bytes[length_at + 1] = (uint8_t)(file->size - length_at);
}

// The code for the run and the value's size, then the value.
static inline void put_value(struct bit_writer *bits, const struct code codes[256], int run, int value)
{
    int size = value ? 32 - __builtin_clz(abs(value)) : 0;
    struct code code = codes[run << 4 | size];
    uint32_t low = (uint32_t)(value - (value < 0)) & ((1u << size) - 1);
    bit_writer_put(bits, (uint32_t)code.bits << size | low, code.length + size);
}

void jpeg_huffman_put_dc(struct bit_writer *bits, enum huffman_table table, int difference)
{
    put_value(bits, dc_codes[table], 0, difference);
}

void jpeg_huffman_put_ac(struct bit_writer *bits, enum huffman_table table, const int16_t coefficients[64])
{
    int16_t nonzero_left = (int16_t) - (coefficients[0] != 0);
    for (int i = 0; i < 64; i++)
        nonzero_left += coefficients[i] != 0;
    int at = 1;
    for (; nonzero_left > 0; nonzero_left--, at++) {
        int run = 0;
        for (; coefficients[JPEG_ZIGZAG[at]] == 0; at++)
            run++;
        for (; run > MAX_RUN; run -= MAX_RUN + 1)
            put_value(bits, ac_codes[table], MAX_RUN, 0); // sixteen zeros
        put_value(bits, ac_codes[table], run, coefficients[JPEG_ZIGZAG[at]]);
    }
    if (at < 64)
        put_value(bits, ac_codes[table], 0, 0); // the end of the block
}
