#include "codec/jpeg_cells.h"

#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "codec/jpeg_huffman.h"

enum { SIDE = 8, BLOCK = SIDE * SIDE, BLOCKS = 4, COMPONENTS = 3 };
enum { MAX_CELL_BYTES = BLOCKS * COMPONENTS * BLOCK * 4 };
enum { START_OF_FRAME = 0xc0, START_OF_IMAGE = 0xd8, END_OF_IMAGE, START_OF_SCAN, DEFINE_STEPS };

static const float STEPS[MOSAIC_GRADES] = {5, 8, 12, 17, 24, 34, 52, 90}; // levels
// Equal steps give the least error for their bytes. The broadest waves get finer ones, or washes show blocks.
static const float BROAD_SHARES[] = {0.45f, 0.65f, 0.85f};
static const float MOST_MEAN_STEP = 20; // a block's mean moves by an eighth of it, or bare paper speckles
static const float ROUNDING =
    0.4f; // less than a half: a coefficient that barely reaches 1 is not worth its bits

static float cosines[SIDE][SIDE], cosines_turned[SIDE][SIDE];
static float steps[MOSAIC_GRADES][BLOCK], inverse_steps[MOSAIC_GRADES][BLOCK], roundings[BLOCK];

static void make_tables(void)
{
    huffman_prepare();
    for (int i = 0; i < BLOCK; i++) {
        int row = i / SIDE, column = i % SIDE;
        cosines[row][column] = cosines_turned[column][row] =
            (float)(cos((2 * column + 1) * row * M_PI / (2 * SIDE)) * sqrt((row ? 2.0 : 1.0) / SIDE));
        roundings[i] = i ? ROUNDING : 0.5f;
        float share = row + column < COUNT_OF(BROAD_SHARES) ? BROAD_SHARES[row + column] : 1;
        for (int grade = 0; grade < MOSAIC_GRADES; grade++) {
            float step = roundf(STEPS[grade] * share);
            steps[grade][i] =
                fmaxf(i ? step : fminf(step, MOST_MEAN_STEP), 4); // which keeps coefficients below 256
            inverse_steps[grade][i] = 1 / steps[grade][i];
        }
    }
}

static void prepare(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
}

// Colour is not subsampled: a decoder would blend it across the seams between cells.
static void split_colour(const uint32_t *pixels, ptrdiff_t stride, float planes[restrict COMPONENTS][BLOCK])
{
    for (int y = 0; y < SIDE; y++, pixels += stride) {
        for (int x = 0; x < SIDE; x++) {
            int32_t pixel = (int32_t)pixels[x];
            float red = pixel & 0xff, green = pixel >> 8 & 0xff, blue = pixel >> 16 & 0xff;
            float luma = 0.299f * red + 0.587f * green + 0.114f * blue;
            planes[0][y * SIDE + x] = luma - 128;
            planes[1][y * SIDE + x] = (blue - luma) * (1 / 1.772f);
            planes[2][y * SIDE + x] = (red - luma) * (1 / 1.402f);
        }
    }
}

static void multiply(const float *restrict a, const float *restrict b, float *restrict product)
{
    for (int row = 0; row < SIDE; row++, a += SIDE, product += SIDE)
        for (int x = 0; x < SIDE; x++)
            product[x] = a[0] * b[x] + a[1] * b[SIDE + x] + a[2] * b[2 * SIDE + x] + a[3] * b[3 * SIDE + x] +
                         a[4] * b[4 * SIDE + x] + a[5] * b[5 * SIDE + x] + a[6] * b[6 * SIDE + x] +
                         a[7] * b[7 * SIDE + x];
}

// Adds each coefficient's squared error to `errors`.
static void quantise(const float plane[BLOCK], int grade, int16_t coefficients[restrict BLOCK],
                     float errors[restrict BLOCK])
{
    float half_done[BLOCK], spectrum[BLOCK];
    multiply((const float *)cosines, plane, half_done);
    multiply(half_done, (const float *)cosines_turned, spectrum);
    for (int i = 0; i < BLOCK; i++) {
        int whole = (int)(spectrum[i] * inverse_steps[grade][i] + copysignf(roundings[i], spectrum[i]));
        float error = spectrum[i] - (float)whole * steps[grade][i];
        errors[i] += error * error;
        coefficients[i] = (int16_t)whole;
    }
}

static enum huffman_table table_of(int component)
{
    return component == 0 ? HUFFMAN_LUMA : HUFFMAN_CHROMA;
}

static void write_bits(struct mosaic_cell *cell, int16_t coefficients[BLOCKS][COMPONENTS][BLOCK])
{
    uint8_t bytes[MAX_CELL_BYTES], *start = bytes;
    struct bits bits = {.at = bytes};
    for (int i = 0; i < BLOCKS * COMPONENTS; i++) {
        int block = i / COMPONENTS, component = i % COMPONENTS;
        const int16_t *own = coefficients[block][component];
        if (block == 0)
            cell->first_means[component] = own[0];
        else
            huffman_put_mean(&bits, table_of(component), own[0] - cell->last_means[component]);
        cell->last_means[component] = own[0];
        huffman_put_detail(&bits, table_of(component), own);
        if (i < COMPONENTS - 1 || i == BLOCKS * COMPONENTS - 1) {
            cell->bit_counts[component] = (uint16_t)(8 * (bits.at - start) + bits.count);
            bits_flush(&bits);
            start = bits.at;
        }
    }
    cell->size = (uint16_t)(bits.at - bytes);
    free(cell->bytes);
    cell->bytes = memory_copy(bytes, cell->size);
}

void mosaic_encode(struct mosaic_cell *cell, const uint32_t *pixels, ptrdiff_t stride, int grade)
{
    prepare();
    int16_t coefficients[BLOCKS][COMPONENTS][BLOCK];
    float planes[COMPONENTS][BLOCK], errors[BLOCK] = {0}, error = 0;
    for (int block = 0; block < BLOCKS; block++) {
        split_colour(pixels + (block / 2 * stride + block % 2) * SIDE, stride, planes);
        for (int component = 0; component < COMPONENTS; component++)
            quantise(planes[component], grade, coefficients[block][component], errors);
    }
    for (int i = 0; i < BLOCK; i++)
        error += errors[i];
    cell->noise = error / (BLOCKS * BLOCK); // an error in any component shows about equally in R, G and B
    write_bits(cell, coefficients);
}

void mosaic_free(struct mosaic_cell *cell)
{
    free(cell->bytes);
    *cell = (struct mosaic_cell){0};
}

void mosaic_write_tables(int grade, struct buffer *file)
{
    prepare();
    buffer_append(file, (uint8_t[]){0xff, START_OF_IMAGE, 0xff, DEFINE_STEPS, 0, 3 + BLOCK, 0}, 7);
    for (int i = 0; i < BLOCK; i++)
        buffer_append_uint(file, (uint32_t)steps[grade][ZIGZAG[i]], 1);
    huffman_write_tables(file);
}

static void write_headers(int height, struct buffer *file)
{
    // clang-format off
    const uint8_t headers[] = {
        0xff, START_OF_FRAME, 0, 17, 8, height >> 8, height & 0xff, 0, MOSAIC_CELL,
        COMPONENTS, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0, // each at full size, with the one table of steps
        0xff, START_OF_SCAN, 0, 12,
        COMPONENTS, 1, 0x00, 2, 0x11, 3, 0x11, 0, BLOCK - 1, 0, // each with its codes
    };
    // clang-format on
    buffer_append(file, headers, sizeof headers);
}

// In a scan, a zero follows each byte that would otherwise begin a marker.
static void append_stuffed(struct buffer *file, const uint8_t *bytes, const uint8_t *end)
{
    for (const uint8_t *full; (full = memchr(bytes, 0xff, end - bytes)); bytes = full + 1) {
        buffer_append(file, bytes, full + 1 - bytes);
        buffer_append_uint(file, 0, 1);
    }
    buffer_append(file, bytes, end - bytes);
}

void mosaic_join(const struct mosaic_cell *const *cells, int count, struct buffer *file)
{
    assert(count > 0 && count <= MOSAIC_MAX_CELLS);
    size_t most_bytes = 0;
    for (int i = 0; i < count; i++)
        most_bytes += cells[i]->size + COMPONENTS * sizeof(uint32_t);
    uint8_t *scan = memory_resize(NULL, most_bytes);
    struct bits bits = {.at = scan};
    for (int i = 0; i < count; i++) {
        const uint8_t *bytes = cells[i]->bytes;
        for (int component = 0; component < COMPONENTS; component++) {
            int last_mean = i > 0 ? cells[i - 1]->last_means[component] : 0;
            huffman_put_mean(&bits, table_of(component), cells[i]->first_means[component] - last_mean);
            bits_copy(&bits, bytes, cells[i]->bit_counts[component]);
            bytes += (cells[i]->bit_counts[component] + 7) / 8;
        }
    }
    bits_flush(&bits);
    write_headers(count * MOSAIC_CELL, file);
    append_stuffed(file, scan, bits.at);
    buffer_append(file, (uint8_t[]){0xff, END_OF_IMAGE}, 2);
    free(scan);
}
