// JPEG cells: small squares of a picture, each encoded once, of which any selection can be spliced into one
// baseline JPEG file. Encoding work thus does not grow with the number of selections, and each is decoded as
// a single image. A JPEG library could splice only at restart markers, and would not report a cell's error.
#pragma once

#include "base/buffer.h"
#include "sheet/picture.h"

enum { JPEG_CELL_SIDE = 16 };       // pixels
enum { JPEG_CELL_QUALITIES = 8 };   // a quality is an index of quantisation tables: 0 is the finest
enum { JPEG_CELLS_PER_FILE = 256 }; // at most, which makes an image as tall as old tablets' textures can be

// Zeroed, it holds nothing.
struct jpeg_cell {
    // Each component's first DC coefficient is coded relative to the previous cell, so it is written only
    // when cells are joined. `bytes` holds the three runs of bits that follow those, each starting on a whole
    // byte.
    uint8_t *bytes;
    uint16_t bit_counts[3];
    int16_t first_dc[3], last_dc[3];
    uint16_t size; // of `bytes`, which is about what the cell adds to a file
    float mse;     // the mean squared error of its quantisation, in levels
};

// Replaces what the cell holds. `stride` is in pixels.
void jpeg_cell_encode(struct jpeg_cell *cell, const uint32_t *pixels, ptrdiff_t stride, int quality);
void jpeg_cell_free(struct jpeg_cell *cell);

// Appends the start of a file, which is the same for all files of a quality.
void jpeg_cells_write_tables(int quality, struct buffer *file);
// Appends the rest of a file, whose image is a column of those cells.
void jpeg_cells_join(const struct jpeg_cell *const *cells, int count, struct buffer *file);
