// Writes and reads update messages (protocol/wire.md).
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

enum { UPDATE_TYPE = 1, UPDATE_FLAG_EXACT = 1, UPDATE_FLAG_THUMBNAIL = 2, UPDATE_HEADER_BYTES = 20 };
enum update_codec { UPDATE_CODEC_JPEG = 1, UPDATE_CODEC_PNG = 2, UPDATE_CODEC_H264 = 3 };

struct update_header {
    bool exact;
    uint32_t number, sheet, tick, shown;
    bool thumbnail;
};

struct update_cell {
    uint8_t column, row;
};

// A patch with no cells defines the bytes of its `prefix`. Any other patch's file is its prefix followed by
// its `image`.
struct update_patch {
    enum update_codec codec;
    int cell_width, cell_height, cell_count;
    const struct update_cell *cells;
    struct buffer image; // borrowed
    uint8_t prefix;      // 0 is none
};

// Starts a message in an empty buffer, to which patches are then added.
void update_begin(struct buffer *message, struct update_header header);
void update_add_patch(struct buffer *message, struct update_patch patch);
void update_set_exact(struct buffer *message);
// Adds an image that covers a whole picture of that size.
void update_add_whole_picture(struct buffer *message, enum update_codec codec, int width, int height,
                              struct buffer file);

// False if the bytes are not an update.
bool update_read_header(const uint8_t *bytes, size_t size, struct update_header *header);
// Reads the patch at offset `at`, the first being at UPDATE_HEADER_BYTES, and moves on. It points into the
// bytes. False if no whole patch is left.
bool update_read_patch(const uint8_t *bytes, size_t size, size_t *at, struct update_patch *patch);
