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
enum { START_OF_FRAME = 0xc0, START_OF_IMAGE = 0xd8, END_OF_IMAGE, START_OF_SCAN, DEFINE_QUANTISERS };

// Half a row of a block. The vectors are explicit, because the sanitizers keep compilers from making them.
enum { LANES = SIDE / 2 };
typedef float half_row __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t half_row_int __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int16_t half_row_short __attribute__((vector_size(2 * LANES), aligned(2), may_alias));

// Quantisation steps, in levels.
static const float STEPS[JPEG_CELL_QUALITIES] = {5, 8, 12, 17, 24, 34, 52, 90};
// Equal steps give the least error for their bytes. The lowest frequencies get finer ones, because
// washes would otherwise show blocks.
static const float LOW_FREQUENCY_SCALES[] = {0.45f, 0.65f, 0.85f};
// A block's mean moves by an eighth of the DC step. With a larger one, bare paper looks speckled.
static const float MAX_DC_STEP = 20;
static const float MIN_STEP = 4; // keeps AC coefficients below 256
// Less than a half, since a coefficient that barely reaches 1 is not worth its bits.
static const float ROUNDING = 0.4f;

static float dct_matrix[SIDE][SIDE], dct_transposed[SIDE][SIDE];
static float steps[JPEG_CELL_QUALITIES][BLOCK], inverse_steps[JPEG_CELL_QUALITIES][BLOCK], roundings[BLOCK];

static void make_tables(void)
{
    jpeg_huffman_init();
    for (int i = 0; i < BLOCK; i++) {
        int row = i / SIDE, column = i % SIDE;
        dct_matrix[row][column] = dct_transposed[column][row] =
            (float)(cos((2 * column + 1) * row * M_PI / (2 * SIDE)) * sqrt((row ? 2.0 : 1.0) / SIDE));
        roundings[i] = i ? ROUNDING : 0.5f;
        float scale = row + column < COUNT_OF(LOW_FREQUENCY_SCALES) ? LOW_FREQUENCY_SCALES[row + column] : 1;
        for (int quality = 0; quality < JPEG_CELL_QUALITIES; quality++) {
            float step = roundf(STEPS[quality] * scale);
            steps[quality][i] = fmaxf(i ? step : fminf(step, MAX_DC_STEP), MIN_STEP);
            inverse_steps[quality][i] = 1 / steps[quality][i];
        }
    }
}

static void init_tables(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
}

// Colour is not subsampled: a decoder would blend it across the seams between cells.
static void convert_to_ycbcr(const uint32_t *pixels, ptrdiff_t stride,
                             float planes[restrict COMPONENTS][BLOCK])
{
    for (int y = 0; y < SIDE; y++, pixels += stride) {
        for (int x = 0; x < SIDE; x += LANES) {
            half_row_int pixel = *(const half_row_int *)&pixels[x];
            half_row red = __builtin_convertvector(pixel & 0xff, half_row);
            half_row green = __builtin_convertvector(pixel >> 8 & 0xff, half_row);
            half_row blue = __builtin_convertvector(pixel >> 16 & 0xff, half_row);
            half_row luma = 0.299f * red + 0.587f * green + 0.114f * blue;
            *(half_row *)&planes[0][y * SIDE + x] = luma - 128;
            *(half_row *)&planes[1][y * SIDE + x] = (blue - luma) * (1 / 1.772f);
            *(half_row *)&planes[2][y * SIDE + x] = (red - luma) * (1 / 1.402f);
        }
    }
}

static void multiply_matrices(const float *restrict a, const float *restrict b, float *restrict product)
{
    for (int half = 0; half < 2; half++) {
        const half_row *from = (const half_row *)b + half;
        half_row b0 = from[0], b1 = from[2], b2 = from[4], b3 = from[6];
        half_row b4 = from[8], b5 = from[10], b6 = from[12], b7 = from[14];
        for (int row = 0; row < 2 * SIDE; row += 2) {
            half_row left = ((const half_row *)a)[row], right = ((const half_row *)a)[row + 1];
            ((half_row *)product)[row + half] = left[0] * b0 + left[1] * b1 + left[2] * b2 + left[3] * b3 +
                                                right[0] * b4 + right[1] * b5 + right[2] * b6 + right[3] * b7;
        }
    }
}

// Adds each coefficient's squared error to `errors`.
static void quantise(const float plane[BLOCK], int quality, int16_t coefficients[restrict BLOCK],
                     float errors[restrict BLOCK])
{
    float vertical_pass[BLOCK], spectrum[BLOCK];
    multiply_matrices((const float *)dct_matrix, plane, vertical_pass);
    multiply_matrices(vertical_pass, (const float *)dct_transposed, spectrum);
    for (int i = 0; i < BLOCK; i += LANES) {
        half_row value = *(half_row *)&spectrum[i];
        half_row_int sign = (half_row_int)value & INT32_MIN;
        half_row rounding = (half_row)(*(half_row_int *)&roundings[i] | sign);
        half_row_int quantised =
            __builtin_convertvector(value * *(half_row *)&inverse_steps[quality][i] + rounding, half_row_int);
        half_row error =
            value - __builtin_convertvector(quantised, half_row) * *(half_row *)&steps[quality][i];
        *(half_row *)&errors[i] += error * error;
        *(half_row_short *)&coefficients[i] = __builtin_convertvector(quantised, half_row_short);
    }
}

static enum huffman_table table_of(int component)
{
    return component == 0 ? HUFFMAN_LUMA : HUFFMAN_CHROMA;
}

static void write_bits(struct jpeg_cell *cell, int16_t coefficients[BLOCKS][COMPONENTS][BLOCK])
{
    uint8_t bytes[MAX_CELL_BYTES], *start = bytes;
    struct bit_writer bits = {.at = bytes};
    for (int i = 0; i < BLOCKS * COMPONENTS; i++) {
        int block = i / COMPONENTS, component = i % COMPONENTS;
        const int16_t *current = coefficients[block][component];
        if (block == 0)
            cell->first_dc[component] = current[0];
        else
            jpeg_huffman_put_dc(&bits, table_of(component), current[0] - cell->last_dc[component]);
        cell->last_dc[component] = current[0];
        jpeg_huffman_put_ac(&bits, table_of(component), current);
        if (i < COMPONENTS - 1 || i == BLOCKS * COMPONENTS - 1) {
            cell->bit_counts[component] = (uint16_t)(8 * (bits.at - start) + bits.count);
            bit_writer_flush(&bits);
            start = bits.at;
        }
    }
    cell->size = (uint16_t)(bits.at - bytes);
    free(cell->bytes);
    cell->bytes = memory_copy(bytes, cell->size);
}

void jpeg_cell_encode(struct jpeg_cell *cell, const uint32_t *pixels, ptrdiff_t stride, int quality)
{
    init_tables();
    int16_t coefficients[BLOCKS][COMPONENTS][BLOCK];
    float planes[COMPONENTS][BLOCK], errors[BLOCK] = {0}, error = 0;
    for (int block = 0; block < BLOCKS; block++) {
        convert_to_ycbcr(pixels + (block / 2 * stride + block % 2) * SIDE, stride, planes);
        for (int component = 0; component < COMPONENTS; component++)
            quantise(planes[component], quality, coefficients[block][component], errors);
    }
    for (int i = 0; i < BLOCK; i++)
        error += errors[i];
    cell->mse = error / (BLOCKS * BLOCK); // an error in any component shows about equally in R, G and B
    write_bits(cell, coefficients);
}

void jpeg_cell_free(struct jpeg_cell *cell)
{
    free(cell->bytes);
    *cell = (struct jpeg_cell){0};
}

void jpeg_cells_write_tables(int quality, struct buffer *file)
{
    init_tables();
    buffer_append(file, (uint8_t[]){0xff, START_OF_IMAGE, 0xff, DEFINE_QUANTISERS, 0, 3 + BLOCK, 0}, 7);
    for (int i = 0; i < BLOCK; i++)
        buffer_append_uint(file, (uint32_t)steps[quality][JPEG_ZIGZAG[i]], 1);
    jpeg_huffman_write_tables(file);
}

static void write_headers(int height, struct buffer *file)
{
    // clang-format off
    const uint8_t headers[] = {
        0xff, START_OF_FRAME, 0, 17, 8, height >> 8, height & 0xff, 0, JPEG_CELL_SIDE,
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
    for (const uint8_t *marker; (marker = memchr(bytes, 0xff, end - bytes)); bytes = marker + 1) {
        buffer_append(file, bytes, marker + 1 - bytes);
        buffer_append_uint(file, 0, 1);
    }
    buffer_append(file, bytes, end - bytes);
}

void jpeg_cells_join(const struct jpeg_cell *const *cells, int count, struct buffer *file)
{
    assert(count > 0 && count <= JPEG_CELLS_PER_FILE);
    size_t max_bytes = 0;
    for (int i = 0; i < count; i++)
        max_bytes += cells[i]->size + COMPONENTS * sizeof(uint32_t);
    uint8_t *scan = memory_resize(NULL, max_bytes);
    struct bit_writer bits = {.at = scan};
    for (int i = 0; i < count; i++) {
        const uint8_t *bytes = cells[i]->bytes;
        for (int component = 0; component < COMPONENTS; component++) {
            int last_dc = i > 0 ? cells[i - 1]->last_dc[component] : 0;
            jpeg_huffman_put_dc(&bits, table_of(component), cells[i]->first_dc[component] - last_dc);
            bit_writer_copy(&bits, bytes, cells[i]->bit_counts[component]);
            bytes += (cells[i]->bit_counts[component] + 7) / 8;
        }
    }
    bit_writer_flush(&bits);
    write_headers(count * JPEG_CELL_SIDE, file);
    append_stuffed(file, scan, bits.at);
    buffer_append(file, (uint8_t[]){0xff, END_OF_IMAGE}, 2);
    free(scan);
}
