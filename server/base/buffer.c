#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void *buffer_extend(struct buffer *buffer, size_t size)
{
    size_t needed = buffer->size + size;
    if (needed > buffer->capacity || !buffer->bytes) {
        buffer->capacity = needed > 2 * buffer->capacity ? needed : 2 * buffer->capacity;
        buffer->bytes = memory_resize(buffer->bytes, buffer->capacity);
    }
    buffer->size = needed;
    return buffer->bytes + needed - size;
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    if (size > 0)
        memcpy(buffer_extend(buffer, size), bytes, size);
}

void buffer_append_text(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_append_uint(struct buffer *buffer, uint32_t value, int size)
{
    uint8_t *bytes = buffer_extend(buffer, size);
    for (int i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

struct buffer buffer_take(struct buffer *buffer)
{
    struct buffer taken = *buffer;
    *buffer = (struct buffer){0};
    return taken;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer_take(buffer).bytes);
}
