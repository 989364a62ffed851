#include "grid.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "support/test.h"

struct grid grid_create(struct compute *compute, int width, int height)
{
    struct grid grid = {compute_field_create(compute, width, height), width, height,
                        memory_new((size_t)width * (size_t)height, sizeof(uint32_t))};
    assert_non_null(grid.field);
    return grid;
}

static uint32_t hash_index(uint32_t n)
{
    n = (n + 1) * 0x9e3779b1U;
    return (n ^ n >> 15) * 0x2c1b3c6dU;
}

struct grid grid_of_words(struct compute *compute, int width, int height)
{
    struct grid grid = grid_create(compute, width, height);
    for (int i = 0; i < width * height; i++)
        grid.words[i] = hash_index((uint32_t)i);
    grid_upload(&grid);
    return grid;
}

struct grid grid_of_floats(struct compute *compute, int width, int height, float least, float most)
{
    struct grid grid = grid_create(compute, width, height);
    for (int i = 0; i < width * height; i++) {
        float value = least + (most - least) * (float)(hash_index((uint32_t)i) >> 8) * 0x1p-24F;
        memcpy(&grid.words[i], &value, sizeof value);
    }
    grid_upload(&grid);
    return grid;
}

void grid_destroy(struct grid *grid)
{
    compute_field_destroy(grid->field);
    free(grid->words);
}

struct compute_box grid_box(const struct grid *grid)
{
    return (struct compute_box){0, 0, grid->width, grid->height};
}

void grid_upload(const struct grid *grid)
{
    compute_upload(grid->field, grid_box(grid), grid->words, (size_t)grid->width);
}

void grid_download(struct grid *grid)
{
    compute_download(grid->field, grid_box(grid), grid->words, (size_t)grid->width);
}

uint32_t grid_word(const struct grid *grid, int x, int y)
{
    return x >= 0 && x < grid->width && y >= 0 && y < grid->height ? grid->words[y * grid->width + x] : 0;
}

float grid_float(const struct grid *grid, int x, int y)
{
    uint32_t word = grid_word(grid, x, y);
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

void grid_check(const struct grid *grid)
{
    struct grid actual = *grid;
    actual.words = memory_new((size_t)grid->width * (size_t)grid->height, sizeof(uint32_t));
    grid_download(&actual);
    FOR_EACH_CELL(grid_box(grid))
    if (grid_word(&actual, x, y) != grid_word(grid, x, y))
        fail_msg("cell (%d, %d) is %#x, not %#x", x, y, grid_word(&actual, x, y), grid_word(grid, x, y));
    free(actual.words);
}
