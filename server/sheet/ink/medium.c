#include "sheet/ink/medium.h"

#include <stdlib.h>

#include "base/memory.h"
#include "kernels/ink.h"

enum {
    SEED_MASK = 0x7fffff, // a kernel's parameter is a float
};

static const struct {
    float fineness, depth; // of the tooth
} PAPERS[INK_PAPER_COUNT] = {
    [INK_SMOOTH] = {1.25f, 0.35f}, [INK_COLD] = {1, 1}, [INK_ROUGH] = {0.58f, 1.45f}};

static float kernel_seed(const struct ink_medium *medium)
{
    return (float)((medium->seed * 0x9e3779b1U >> 9) & SEED_MASK);
}

struct compute_box medium_bounds(const struct ink_medium *medium, enum ink_field field)
{
    int cell = (field >= INK_U && field < INK_SPARE_WATER) || field >= INK_COCKLE ? INK_CELL : 1;
    return (struct compute_box){0, 0, (medium->width + cell - 1) / cell, (medium->height + cell - 1) / cell};
}

void medium_init(struct ink_medium *medium, struct compute *compute, int width, int height, uint32_t seed)
{
    *medium = (struct ink_medium){.compute = compute,
                                  .width = width,
                                  .height = height,
                                  .seed = seed,
                                  .settings = {.flow = 0.5f, .bleed = 0.5f, .dry = 0.5f, .chroma = 0.5f}};
    compute_prepare(compute, ink_kernel_list);
    for (int field = 0; field < INK_FIELD_COUNT; field++) {
        struct compute_box bounds = medium_bounds(medium, field);
        medium->fields[field] = compute_field_create(compute, bounds.x1, bounds.y1);
    }
    tiles_init(&medium->tiles, compute, width, height);
    compute_run_all(compute,
                    &(struct compute_pass){&ink_kernels.make_cockle,
                                           .targets = {medium->fields[INK_COCKLE], medium->fields[INK_VEINS]},
                                           .params = {kernel_seed(medium)}});
    medium_set_paper(medium, INK_COLD);
}

void medium_destroy(struct ink_medium *medium)
{
    tiles_destroy(&medium->tiles);
    for (int field = 0; field < INK_FIELD_COUNT; field++)
        compute_field_destroy(medium->fields[field]);
}

void medium_run(struct ink_medium *medium, enum tile_set set, int cell_size, const struct compute_pass *pass)
{
    struct region region = tiles_region(&medium->tiles, set, cell_size, 0, 1);
    compute_run(medium->compute, pass, region.boxes, region.count);
}

void medium_touch(struct ink_medium *medium, struct compute_box box)
{
    tiles_add(&medium->tiles, TILES_STALE, box);
    // Paint wicks onto the pixel beside the water.
    tiles_add(&medium->tiles, TILES_WET,
              (struct compute_box){box.x0 - 1, box.y0 - 1, box.x1 + 1, box.y1 + 1});
}

static void make_all_stale(struct ink_medium *medium)
{
    tiles_add(&medium->tiles, TILES_STALE, medium_bounds(medium, INK_IMAGE));
}

void medium_set_paper(struct ink_medium *medium, enum ink_paper paper)
{
    medium->settings.paper = paper;
    struct compute_pass pass = {&ink_kernels.make_paper, .targets = {medium->fields[INK_PAPER]},
                                .params = {kernel_seed(medium), PAPERS[paper].fineness, PAPERS[paper].depth}};
    compute_run_all(medium->compute, &pass);
    make_all_stale(medium);
}

static void mirror_wash(struct ink_medium *medium)
{
    struct compute_field **f = medium->fields;
    compute_run_all(medium->compute,
                    &(struct compute_pass){&ink_kernels.mirror, {INK_WASH(f)}, {INK_SPARE_WASH(f)}, {0}});
}

void medium_fix(struct ink_medium *medium)
{
    struct compute_field **f = medium->fields;
    compute_run_all(medium->compute,
                    &(struct compute_pass){&ink_kernels.fix, {f[INK_PAPER]}, {INK_LAYERS(f)}, {0}});
    mirror_wash(medium);
    medium_run(medium, TILES_STIRRED, INK_CELL,
               &(struct compute_pass){&ink_kernels.becalm, .targets = {f[INK_U], f[INK_V], f[INK_STIR]}});
    medium->settings.fixing_ticks = INK_FIX_TICKS;
    make_all_stale(medium);
}

void medium_clear(struct ink_medium *medium)
{
    for (int field = 0; field < INK_PAPER; field++)
        compute_field_clear(medium->fields[field]);
    medium->settings.fixing_ticks = 0;
    tiles_empty(&medium->tiles, TILES_WET);
    tiles_empty(&medium->tiles, TILES_STIRRED);
    make_all_stale(medium);
}

// Adds to a set the tiles in which, or beside which, a field is other than zero.
static void find_tiles(struct ink_medium *medium, enum ink_field field, enum tile_set set)
{
    struct compute_box bounds = medium_bounds(medium, field);
    int cell = field < INK_PIXEL_FIELDS ? 1 : INK_CELL;
    int band = TILE_HEIGHT / cell;
    uint32_t *words = memory_new((size_t)bounds.x1 * (size_t)band, sizeof *words);
    for (int top = 0; top < bounds.y1; top += band) {
        int rows = top + band <= bounds.y1 ? band : bounds.y1 - top;
        compute_download(medium->fields[field], (struct compute_box){0, top, bounds.x1, top + rows}, words,
                         (size_t)bounds.x1);
        for (int x = 0; x < bounds.x1; x++) {
            uint32_t bits = 0;
            for (int y = 0; y < rows; y++)
                bits |= words[y * bounds.x1 + x];
            if (bits)
                tiles_add(&medium->tiles, set,
                          (struct compute_box){(x - 1) * cell, top * cell - 1, (x + 2) * cell,
                                               (top + band) * cell + 1});
        }
    }
    free(words);
}

void medium_resume(struct ink_medium *medium)
{
    for (int field = INK_STATE_FIELDS; field < INK_SPARE_WATER; field++)
        compute_field_clear(medium->fields[field]);
    mirror_wash(medium);
    medium_set_paper(medium, medium->settings.paper);
    find_tiles(medium, INK_WATER, TILES_WET);
    for (int field = INK_U; field < INK_STATE_FIELDS; field++)
        find_tiles(medium, field, field <= INK_STIR ? TILES_STIRRED : TILES_WET);
}
