// A field is copied out of a readback, one strip at a time. A GPU's readback never changes. The CPU's is the
// field itself, so there a strip is copied early if it is about to be written.
#include "compute/copy.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"
#include "compute/box.h"

enum { STRIP_WIDTH = 256, STRIP_HEIGHT = 16 };

struct compute_copy {
    struct compute_readback *readback;
    uint32_t *words;
    int columns, count; // of strips
    int next;           // all strips before it have been copied
    bool taken[];
};

// Returns the bytes that it looked at.
static size_t take(const struct compute_field *field, struct compute_view view, int strip)
{
    struct compute_copy *copy = field->copy;
    if (copy->taken[strip])
        return 0;
    copy->taken[strip] = true;
    int left = strip % copy->columns * STRIP_WIDTH, top = strip / copy->columns * STRIP_HEIGHT;
    struct compute_box box = box_intersection(
        compute_field_box(field), (struct compute_box){left, top, left + STRIP_WIDTH, top + STRIP_HEIGHT});
    size_t width = (size_t)(box.x1 - left);
    for (int y = top; y < box.y1; y++) {
        const uint32_t *row = view.words + (size_t)y * view.stride + left;
        if (!compute_is_blank(row, width))
            memcpy(copy->words + (ptrdiff_t)y * field->width + left, row, width * sizeof *row);
    }
    return box_bytes(box);
}

void compute_copy_begin(struct compute_field *field, void *words)
{
    if (!field)
        return;
    assert(!field->copy);
    struct compute_box all = compute_field_box(field);
    int columns = (field->width + STRIP_WIDTH - 1) / STRIP_WIDTH;
    int count = columns * ((field->height + STRIP_HEIGHT - 1) / STRIP_HEIGHT);
    field->copy = memory_new(1, sizeof *field->copy + (size_t)count * sizeof(bool));
    *field->copy = (struct compute_copy){.words = words, .columns = columns, .count = count};
    field->copy->readback = compute_readback_create(field);
    compute_readback_start(field->copy->readback, &all, 1);
}

bool compute_copy_continue(struct compute_field *field, bool wait, size_t *budget)
{
    struct compute_copy *copy = field ? field->copy : NULL;
    struct compute_view view;
    if (!copy)
        return true;
    if ((wait ? compute_readback_wait : compute_readback_poll)(copy->readback, &view))
        while (*budget > 0 && copy->next < copy->count) {
            size_t bytes = take(field, view, copy->next++);
            *budget -= bytes < *budget ? bytes : *budget;
        }
    if (copy->next == copy->count || field->compute->failed)
        copy_abandon(field);
    return !field->copy;
}

void copy_before_write(struct compute_field *field, struct compute_box box)
{
    struct compute_view view;
    if (!field->copy || field->compute->ops->readback_start ||
        !compute_readback_poll(field->copy->readback, &view))
        return;
    box = box_intersection(box, compute_field_box(field));
    for (int row = box.y0 / STRIP_HEIGHT; row * STRIP_HEIGHT < box.y1; row++)
        for (int column = box.x0 / STRIP_WIDTH; column * STRIP_WIDTH < box.x1; column++)
            take(field, view, row * field->copy->columns + column);
}

void copy_abandon(struct compute_field *field)
{
    if (field->copy)
        compute_readback_destroy(field->copy->readback);
    free(field->copy);
    field->copy = NULL;
}

bool compute_is_blank(const uint32_t *words, size_t count)
{
    return words[0] == 0 && memcmp(words, words + 1, (count - 1) * sizeof *words) == 0;
}
