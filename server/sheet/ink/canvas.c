#include "sheet/ink/canvas.h"

#include <stdio.h>

#include "compute/box.h"
#include "kernels/ink.h"

enum {
    SEED_MASK = 0x7fffff,            // a kernel's parameter is a float
    BAND_ROWS = 256,                 // that a task gives a kernel at a time
    CLEARED_PIXELS_PER_BLOCK = 4096, // of one field, which is first copied if the sheet is being saved
};

static const struct {
    float fineness, depth; // of the tooth
} PAPERS[INK_PAPER_COUNT] = {
    [INK_SMOOTH] = {1.25f, 0.35f}, [INK_COLD] = {1, 1}, [INK_ROUGH] = {0.58f, 1.45f}};

float canvas_kernel_seed(const struct ink_canvas *canvas)
{
    return (float)((canvas->seed * 0x9e3779b1U >> 9) & SEED_MASK);
}

struct compute_box canvas_bounds(const struct ink_canvas *canvas, enum ink_field field)
{
    int cell = (field >= INK_U && field < INK_IMAGE) || field >= INK_COCKLE ? INK_CELL : 1;
    return (struct compute_box){0, 0, (canvas->width + cell - 1) / cell, (canvas->height + cell - 1) / cell};
}

struct compute_box canvas_cells_of(struct compute_box pixels)
{
    return (struct compute_box){pixels.x0 / INK_CELL, pixels.y0 / INK_CELL,
                                (pixels.x1 + INK_CELL - 1) / INK_CELL, (pixels.y1 + INK_CELL - 1) / INK_CELL};
}

// Takes the field that sheets of this size, seed and variant have in common.
static void share(struct ink_canvas *canvas, enum ink_field field, uint32_t seed, int variant)
{
    char name[COMPUTE_NAME_SIZE];
    struct compute_box bounds = canvas_bounds(canvas, field);
    struct compute_field *before = canvas->fields[field];
    snprintf(name, sizeof name, "ink %d %u %d", field, seed, variant);
    canvas->fields[field] = compute_field_share(canvas->compute, name, bounds.x1, bounds.y1);
    compute_field_destroy(before);
}

// Runs a pass over the rows of a field from `row` on, as far as the slice allows. True at the bottom.
static bool run_bands(struct ink_canvas *canvas, const struct compute_pass *pass, enum ink_field field,
                      int *row)
{
    struct compute_box bounds = canvas_bounds(canvas, field);
    for (; *row < bounds.y1 && canvas->tasks.budget > 0; *row += BAND_ROWS) {
        struct compute_box band =
            box_intersection(bounds, (struct compute_box){0, *row, bounds.x1, *row + BAND_ROWS});
        compute_run(canvas->compute, pass, &band, 1);
        canvas->tasks.budget -= band.x1 * (band.y1 - band.y0) / TASKS_PIXELS_PER_BLOCK;
    }
    return *row >= bounds.y1;
}

struct canvas_task {
    struct ink_canvas *canvas;
    int done; // rows or fields
};

// Each sheet that shares a field carries on from where any other has got to.
static bool fill_shared(struct ink_canvas *canvas, const struct compute_pass *pass, enum ink_field field)
{
    return !canvas->fields[field] ||
           run_bands(canvas, pass, field, compute_field_filled_rows(canvas->fields[field]));
}

static bool make_paper(struct ink_tasks *tasks, void *arguments)
{
    (void)tasks;
    struct ink_canvas *canvas = ((struct canvas_task *)arguments)->canvas;
    struct compute_field **f = canvas->fields;
    float seed = canvas_kernel_seed(canvas);
    int kind = canvas->settings.paper;
    const struct compute_pass paper = {&ink_kernels.make_paper, .targets = {f[INK_PAPER]},
                                       .params = {seed, PAPERS[kind].fineness, PAPERS[kind].depth}};
    const struct compute_pass cockle = {&ink_kernels.make_cockle, .targets = {f[INK_COCKLE], f[INK_VEINS]},
                                        .params = {seed}};
    return fill_shared(canvas, &cockle, INK_COCKLE) && fill_shared(canvas, &paper, INK_PAPER);
}

void canvas_init(struct ink_canvas *canvas, struct compute *compute, int width, int height, uint32_t seed,
                 int model)
{
    *canvas = (struct ink_canvas){
        .compute = compute,
        .width = width,
        .height = height,
        .seed = seed,
        .settings = {.flow = 0.5f, .bleed = 0.5f, .dry = 0.5f, .chroma = 0.5f, .model = model}};
    compute_prepare(compute, ink_kernel_list);
    for (int field = 0; field < INK_SPARE_WATER; field++) {
        struct compute_box bounds = canvas_bounds(canvas, field);
        canvas->fields[field] = compute_field_create(compute, bounds.x1, bounds.y1);
    }
    tiles_init(&canvas->tiles, compute, width, height);
    canvas->fields[INK_SPARE_WATER] = compute_field_scratch(compute, "ink water", width, height);
    canvas->fields[INK_SPARE_BR] = compute_field_scratch(compute, "ink br", width, height);
    canvas->fields[INK_SPARE_YB] = compute_field_scratch(compute, "ink yb", width, height);
    share(canvas, INK_VEINS, seed, 0);
    share(canvas, INK_COCKLE, seed, 0);
    tasks_run_slice(&canvas->tasks);
    canvas_set_paper(canvas, INK_COLD);
}

void canvas_destroy(struct ink_canvas *canvas)
{
    tasks_destroy(&canvas->tasks);
    tiles_destroy(&canvas->tiles);
    for (int field = 0; field < INK_FIELD_COUNT; field++)
        compute_field_destroy(canvas->fields[field]);
}

void canvas_run(struct ink_canvas *canvas, enum tile_set set, int cell_size, const struct compute_pass *pass)
{
    struct region region = tiles_region(&canvas->tiles, set, cell_size, 0, 1);
    compute_run(canvas->compute, pass, region.boxes, region.count);
}

void canvas_run_via_spare(struct ink_canvas *canvas, enum tile_set set, const struct compute_pass *pass,
                          int reach)
{
    struct compute_field **f = canvas->fields;
    const struct compute_pass passes[] = {
        *pass, {&ink_kernels.copy_back, {INK_SPARE_WASH(f), f[INK_MOVING]}, {INK_WASH(f)}, {0}}};
    struct region region = tiles_region(&canvas->tiles, set, 1, 0, 1);
    compute_run_pair(canvas->compute, passes, reach, region.boxes, region.count);
}

void canvas_mark_stale(struct ink_canvas *canvas, struct compute_box box)
{
    tiles_add(&canvas->tiles, TILES_STALE, box);
    tiles_add(&canvas->tiles, TILES_UNSHADED, box);
}

void canvas_mark_changed(struct ink_canvas *canvas, struct compute_box box)
{
    canvas_mark_stale(canvas, box);
    // Paint wicks onto the pixel beside the water.
    tiles_add(&canvas->tiles, TILES_WET,
              (struct compute_box){box.x0 - 1, box.y0 - 1, box.x1 + 1, box.y1 + 1});
}

static void make_all_stale(struct ink_canvas *canvas)
{
    canvas_mark_stale(canvas, canvas_bounds(canvas, INK_IMAGE));
}

void canvas_set_paper(struct ink_canvas *canvas, enum ink_paper paper)
{
    canvas->settings.paper = paper;
    share(canvas, INK_PAPER, canvas->seed, paper);
    make_all_stale(canvas);
    TASKS_ADD(&canvas->tasks, make_paper, struct canvas_task, .canvas = canvas);
}

static bool fix(struct ink_tasks *tasks, void *arguments)
{
    (void)tasks;
    struct canvas_task *task = arguments;
    struct ink_canvas *canvas = task->canvas;
    struct compute_field **f = canvas->fields;
    if (!run_bands(canvas, &(struct compute_pass){&ink_kernels.fix, {f[INK_PAPER]}, {INK_LAYERS(f)}, {0}},
                   INK_WATER, &task->done))
        return false;
    const struct compute_pass stop = {&ink_kernels.stop_current,
                                      .targets = {f[INK_U], f[INK_V], f[INK_STIR], f[INK_AGITATION]}};
    canvas_run(canvas, TILES_STIRRED, INK_CELL, &stop);
    canvas_run(canvas, TILES_WET, INK_CELL, &stop);
    canvas->settings.fixing_ticks = INK_FIX_TICKS;
    make_all_stale(canvas);
    return true;
}

void canvas_fix(struct ink_canvas *canvas)
{
    TASKS_ADD(&canvas->tasks, fix, struct canvas_task, .canvas = canvas);
}

static bool clear(struct ink_tasks *tasks, void *arguments)
{
    struct canvas_task *task = arguments;
    struct ink_canvas *canvas = task->canvas;
    for (; task->done < INK_IMAGE; task->done++) {
        if (tasks->budget <= 0)
            return false;
        struct compute_box bounds = canvas_bounds(canvas, task->done);
        compute_field_clear(canvas->fields[task->done]);
        tasks->budget -= bounds.x1 * bounds.y1 / CLEARED_PIXELS_PER_BLOCK;
    }
    canvas->settings.fixing_ticks = 0;
    tiles_empty(&canvas->tiles, TILES_WET);
    tiles_empty(&canvas->tiles, TILES_STIRRED);
    make_all_stale(canvas);
    return true;
}

void canvas_clear(struct ink_canvas *canvas)
{
    TASKS_ADD(&canvas->tasks, clear, struct canvas_task, .canvas = canvas);
}

void canvas_load_band(struct ink_canvas *canvas, enum ink_field field, struct compute_box band,
                      const uint32_t *words)
{
    compute_upload(canvas->fields[field], band, words, (size_t)band.x1);
    if (field > INK_WATER && field < INK_PIXEL_FIELDS)
        return;
    // Activates the tiles in which, or beside which, the field is not zero.
    enum tile_set set = field >= INK_U && field <= INK_STIR ? TILES_STIRRED : TILES_WET;
    int cell = field == INK_WATER ? 1 : INK_CELL;
    for (int x = 0; x < band.x1; x++) {
        uint32_t bits = 0;
        for (int y = 0; y < band.y1 - band.y0; y++)
            bits |= words[y * band.x1 + x];
        if (bits)
            tiles_add(
                &canvas->tiles, set,
                (struct compute_box){(x - 1) * cell, band.y0 * cell - 1, (x + 2) * cell, band.y1 * cell + 1});
    }
}
