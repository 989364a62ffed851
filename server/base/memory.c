#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"

static void *require(void *memory)
{
    if (!memory) {
        log_error("memory.exhausted", "out of memory");
        abort();
    }
    return memory;
}

void *memory_new(size_t count, size_t size)
{
    return require(count && size ? calloc(count, size) : malloc(1));
}

void *memory_resize(void *memory, size_t size)
{
    return require(realloc(memory, size ? size : 1));
}

void *memory_copy(const void *bytes, size_t size)
{
    void *copy = memory_resize(NULL, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *memory_copy_text(const char *text)
{
    return memory_copy(text, strlen(text) + 1);
}
