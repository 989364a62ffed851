// A growing run of bytes. Zeroed, it is empty and ready for use.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct buffer {
    uint8_t *bytes;
    size_t size, capacity;
};

// Adds `size` bytes for the caller to fill. The pointer holds until the buffer next grows.
void *buffer_extend(struct buffer *buffer, size_t size);
void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_append_text(struct buffer *buffer, const char *text);
// Appends the low `size` bytes of the value, least significant first.
void buffer_append_uint(struct buffer *buffer, uint32_t value, int size);
// Hands the bytes to the caller and leaves the buffer empty.
struct buffer buffer_take(struct buffer *buffer);
void buffer_free(struct buffer *buffer);
