#include "compute/cpu/shared_pages.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "compute/compute.h"

struct shared_pages {
    off_t place;           // in the file
    size_t size;           // whole pages
    size_t offset, length; // of the bytes that matter
    const uint8_t *view;   // read-only, for comparing
    int users;
    struct shared_pages *next;
};

// A blank page takes no memory in a field of its own, but does in the file.
static bool is_mostly_blank(const uint8_t *bytes, size_t size, size_t page)
{
    size_t used = 0;
    for (size_t at = 0; at < size; at += page)
        used += compute_is_blank((const uint32_t *)(bytes + at), page / sizeof(uint32_t)) ? 0 : page;
    return used < size / 4;
}

// The result has one user.
static struct shared_pages *add_pages(struct page_file *file, struct shared_pages shape, const uint8_t *bytes)
{
    if (file->descriptor < 0 && (file->descriptor = memfd_create("inkpond copies", MFD_CLOEXEC)) < 0)
        return NULL;
    struct shared_pages *pages = memory_copy(&shape, sizeof shape);
    pages->place = file->end;
    pages->users = 1;
    pages->next = file->contents;
    file->contents = pages;
    file->end += (off_t)pages->size;
    *file->bytes += (int64_t)pages->size;
    pages->view = mmap(NULL, pages->size, PROT_READ, MAP_SHARED, file->descriptor, pages->place);
    if (pages->view != MAP_FAILED &&
        pwrite(file->descriptor, bytes, pages->size, pages->place) == (ssize_t)pages->size)
        return pages;
    shared_pages_release(file, pages);
    return NULL;
}

// The result has one more user.
static struct shared_pages *find_pages(struct page_file *file, struct shared_pages shape,
                                       const uint8_t *bytes)
{
    for (struct shared_pages *pages = file->contents; pages; pages = pages->next) {
        if (pages->size == shape.size && pages->length == shape.length &&
            memcmp(pages->view + pages->offset, bytes + shape.offset, shape.length) == 0) {
            pages->users++;
            return pages;
        }
    }
    return NULL;
}

struct shared_pages *shared_pages_map(struct page_file *file, void *mapping, size_t size, size_t *offset,
                                      size_t length)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    struct shared_pages shape = {.size = (size + page - 1) / page * page, *offset, length};
    if (is_mostly_blank(mapping, shape.size, page))
        return NULL;
    struct shared_pages *pages = find_pages(file, shape, mapping);
    if (!pages && !(pages = add_pages(file, shape, mapping)))
        return NULL;
    // Mapping it elsewhere first leaves the old mapping whole if this fails.
    void *copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file->descriptor, pages->place);
    if (copy != MAP_FAILED && mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, mapping) == mapping) {
        *offset = pages->offset;
        return pages;
    }
    if (copy != MAP_FAILED)
        munmap(copy, size);
    shared_pages_release(file, pages);
    return NULL;
}

void shared_pages_release(struct page_file *file, struct shared_pages *pages)
{
    if (!pages || --pages->users > 0)
        return;
    struct shared_pages **link = &file->contents;
    while (*link != pages)
        link = &(*link)->next;
    *link = pages->next;
    if (pages->view != MAP_FAILED)
        munmap((void *)pages->view, pages->size);
    fallocate(file->descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, pages->place, (off_t)pages->size);
    *file->bytes -= (int64_t)pages->size;
    free(pages);
    if (!file->contents) {
        close(file->descriptor);
        *file = (struct page_file){.descriptor = -1, .bytes = file->bytes};
    }
}
