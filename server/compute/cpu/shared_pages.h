// Lets equal fields use the same pages of memory. The bytes are kept once, in a file in memory that each
// field maps privately, so the operating system copies a page for a field only when that field writes to it.
#pragma once

#include <stddef.h>
#include <sys/types.h>

// One set of bytes in the file.
struct shared_pages;

struct page_file {
    int descriptor; // -1 while nothing is shared
    off_t end;      // offsets are never reused
    struct shared_pages *contents;
    int64_t *bytes; // where it counts what it holds
};

// Replaces a private mapping of `size` bytes by one of shared pages. Only `length` bytes from `*offset`
// matter, and the rest must be zero. They keep their values, but may move to another offset. NULL, with
// nothing changed, if they are mostly zero or the system has no space for the file.
struct shared_pages *shared_pages_map(struct page_file *file, void *mapping, size_t size, size_t *offset,
                                      size_t length);
// Call it once the mapping is gone. Accepts NULL.
void shared_pages_release(struct page_file *file, struct shared_pages *pages);
