#include "stream/update.h"

enum { PATCH_COUNT_AT = 2 };

void update_begin(struct buffer *message, struct update_header header)
{
    buffer_append_uint(message, UPDATE_TYPE, 1);
    buffer_append_uint(message, header.exact ? UPDATE_FLAG_EXACT : 0, 1);
    buffer_append_uint(message, 0, 2);
    buffer_append_uint(message, header.number, 4);
    buffer_append_uint(message, header.sheet, 4);
    buffer_append_uint(message, header.tick, 4);
    buffer_append_uint(message, header.shown, 4);
}

void update_add_patch(struct buffer *message, struct update_patch patch)
{
    if (++message->bytes[PATCH_COUNT_AT] == 0)
        message->bytes[PATCH_COUNT_AT + 1]++;
    buffer_append_uint(message, patch.codec, 1);
    buffer_append_uint(message, 0, 1);
    buffer_append_uint(message, patch.cell_count, 2);
    buffer_append_uint(message, patch.cell_width, 2);
    buffer_append_uint(message, patch.cell_height, 2);
    buffer_append_uint(message, patch.image->size, 4);
    for (int i = 0; i < patch.cell_count; i++) {
        buffer_append_uint(message, patch.cells[i].column, 2);
        buffer_append_uint(message, patch.cells[i].row, 2);
    }
    buffer_append(message, patch.image->bytes, patch.image->size);
}

static uint32_t read_u32(const uint8_t *bytes)
{
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

bool update_read_header(const uint8_t *bytes, size_t size, struct update_header *header)
{
    if (size < UPDATE_HEADER_BYTES || bytes[0] != UPDATE_TYPE)
        return false;
    *header = (struct update_header){bytes[1] & UPDATE_FLAG_EXACT, read_u32(bytes + 4), read_u32(bytes + 8),
                                     read_u32(bytes + 12), read_u32(bytes + 16)};
    return true;
}
