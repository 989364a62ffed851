// The bytes of an update message (protocol/wire.md).
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

enum { UPDATE_TYPE = 1, UPDATE_FLAG_EXACT = 1, UPDATE_HEADER_BYTES = 20 };
enum update_codec { CODEC_JPEG = 1, CODEC_PNG = 2 };

struct update_header {
    bool exact;
    uint32_t number, sheet, tick, shown;
};

struct update_cell {
    uint16_t column, row;
};

struct update_patch {
    enum update_codec codec;
    int cell_width, cell_height, cell_count;
    const struct update_cell *cells;
    const struct buffer *image;
};

// Starts a message in an empty buffer, to which patches are then added.
void update_begin(struct buffer *message, struct update_header header);
void update_add_patch(struct buffer *message, struct update_patch patch);
// False if the bytes are not an update.
bool update_read_header(const uint8_t *bytes, size_t size, struct update_header *header);
