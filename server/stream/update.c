#include "stream/update.h"

enum { FLAGS_AT = 1, PATCH_COUNT_AT = 2, PATCH_HEADER_BYTES = 12 };

void update_begin(struct buffer *message, struct update_header header)
{
    buffer_append_uint(message, UPDATE_TYPE, 1);
    buffer_append_uint(
        message, (header.exact ? UPDATE_FLAG_EXACT : 0) | (header.thumbnail ? UPDATE_FLAG_THUMBNAIL : 0), 1);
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
    buffer_append_uint(message, patch.prefix, 1);
    buffer_append_uint(message, patch.cell_count, 2);
    buffer_append_uint(message, patch.cell_width, 2);
    buffer_append_uint(message, patch.cell_height, 2);
    buffer_append_uint(message, patch.image.size, 4);
    buffer_append(message, patch.cells, patch.cell_count * sizeof *patch.cells);
    buffer_append(message, patch.image.bytes, patch.image.size);
}

void update_set_exact(struct buffer *message)
{
    message->bytes[FLAGS_AT] |= UPDATE_FLAG_EXACT;
}

void update_add_whole_picture(struct buffer *message, enum update_codec codec, int width, int height,
                              struct buffer file)
{
    update_add_patch(message,
                     (struct update_patch){codec, width, height, 1, &(struct update_cell){0}, file, 0});
}

static int read_u16(const uint8_t *bytes)
{
    return bytes[0] | bytes[1] << 8;
}

static uint32_t read_u32(const uint8_t *bytes)
{
    return read_u16(bytes) | (uint32_t)read_u16(bytes + 2) << 16;
}

bool update_read_header(const uint8_t *bytes, size_t size, struct update_header *header)
{
    if (size < UPDATE_HEADER_BYTES || bytes[0] != UPDATE_TYPE)
        return false;
    *header = (struct update_header){bytes[1] & UPDATE_FLAG_EXACT, read_u32(bytes + 4),
                                     read_u32(bytes + 8),          read_u32(bytes + 12),
                                     read_u32(bytes + 16),         bytes[1] & UPDATE_FLAG_THUMBNAIL};
    return true;
}

bool update_read_patch(const uint8_t *bytes, size_t size, size_t *at, struct update_patch *patch)
{
    if (*at + PATCH_HEADER_BYTES > size)
        return false;
    const uint8_t *header = bytes + *at;
    int cell_count = read_u16(header + 2);
    size_t image_at = *at + PATCH_HEADER_BYTES + cell_count * sizeof *patch->cells;
    size_t image_size = read_u32(header + 8);
    if (image_at + image_size > size)
        return false;
    *patch = (struct update_patch){header[0],
                                   read_u16(header + 4),
                                   read_u16(header + 6),
                                   cell_count,
                                   (const struct update_cell *)(header + PATCH_HEADER_BYTES),
                                   {.bytes = (uint8_t *)bytes + image_at, .size = image_size},
                                   header[1]};
    *at = image_at + image_size;
    return true;
}
