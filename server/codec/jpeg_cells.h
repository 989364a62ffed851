// Small cells of a picture, each encoded once, of which any selection joins into one baseline JPEG. So each
// viewer gets just the cells that it lacks, yet decodes a single image, and encoding does not grow with the
// viewers. A JPEG library could join cells only at restart markers, and would not say what each one lost.
#pragma once

#include "base/buffer.h"
#include "sheet/picture.h"

enum { MOSAIC_CELL = 16 };       // pixels a side
enum { MOSAIC_GRADES = 8 };      // of quantisation, finest first
enum { MOSAIC_MAX_CELLS = 256 }; // in one image, which is then as tall as the textures of old tablets

// Zeroed, it holds nothing.
struct mosaic_cell {
    // The three components' first means depend on the cell before, so they are written when cells are joined.
    // The bits that follow each of them start on a whole byte.
    uint8_t *bytes;
    uint16_t bit_counts[3];
    int16_t first_means[3], last_means[3];
    uint16_t size; // bytes that it adds to an image, nearly
    float noise;   // its mean squared error, in levels
};

// Replaces what the cell holds. `stride` is in pixels.
void mosaic_encode(struct mosaic_cell *cell, const uint32_t *pixels, ptrdiff_t stride, int grade);
void mosaic_free(struct mosaic_cell *cell);

// The start of every file of a grade, and the rest of one: a column of those cells. Both append.
void mosaic_write_tables(int grade, struct buffer *file);
void mosaic_join(const struct mosaic_cell *const *cells, int count, struct buffer *file);
