#include "compute/cpu/cpu.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/pool.h"
#include "compute/backend.h"
#include "compute/box.h"
#include "compute/cpu/pair.h"
#include "compute/cpu/shared_pages.h"
#include "compute/cpu/simd.h"
#include "compute/cpu/sweep.h"

#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23 // Linux 5.14
#endif

enum {
    // Long rows suit the prefetcher, and sixteen of them keep a stencil's neighbours in cache.
    PIECE_WIDTH = 2048,
    PIECE_HEIGHT = 16,
    // Each field starts five cache lines further into its page than the last, so that the same cell of
    // several fields does not compete for one set of the cache.
    SHIFT_STEP_WORDS = 80,
    SHIFT_LIMIT_WORDS = 1024,
};

struct cpu {
    struct compute base;
    struct pool *pool;
    enum compute_simd simd;
    size_t next_shift;
    struct sweep sweep;
    struct page_file page_file;
};

struct cpu_field {
    struct compute_field base;
    uint32_t *mapping;
    size_t mapped_bytes;
    uint32_t *words;                   // within the mapping
    struct shared_pages *shared_pages; // behind the mapping, or NULL
};

// ---- Fields

static uint32_t *word_of(const struct compute_field *field, int x, int y)
{
    size_t thread = field->thread_count > 1 ? (size_t)pool_thread_index() : 0;
    return ((const struct cpu_field *)field)->words + thread * field->word_count +
           compute_field_offset(field, x, y);
}

// In place of the mapping `old`, unless that is NULL.
static uint32_t *map_zeros(uint32_t *old, size_t bytes)
{
    uint32_t *mapping =
        mmap(old, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | (old ? MAP_FIXED : 0), -1, 0);
    if (mapping != MAP_FAILED)
        madvise(mapping, bytes, MADV_NOHUGEPAGE); // or one dot of ink would make 2 MB of every field resident
    return mapping;
}

static struct compute_field *field_create(const struct compute_field *layout)
{
    struct cpu *cpu = (struct cpu *)layout->compute;
    size_t bytes = (SHIFT_LIMIT_WORDS + layout->thread_count * layout->word_count) * sizeof(uint32_t);
    uint32_t *mapping = map_zeros(NULL, bytes);
    if (mapping == MAP_FAILED) {
        cpu->base.out_of_memory = true;
        compute_fail(&cpu->base, "no memory for a field of %d x %d cells: %s", layout->width, layout->height,
                     strerror(errno));
        return NULL;
    }
    struct cpu_field *field = memory_new(1, sizeof *field);
    *field = (struct cpu_field){*layout, mapping, bytes, mapping + cpu->next_shift, NULL};
    cpu->next_shift = (cpu->next_shift + SHIFT_STEP_WORDS) % SHIFT_LIMIT_WORDS;
    return &field->base;
}

static void field_destroy(struct compute_field *base)
{
    struct cpu_field *field = (struct cpu_field *)base;
    munmap(field->mapping, field->mapped_bytes);
    shared_pages_release(&((struct cpu *)base->compute)->page_file, field->shared_pages);
    free(field);
}

static void field_clear(struct compute_field *base)
{
    struct cpu_field *field = (struct cpu_field *)base;
    if (map_zeros(field->mapping, field->mapped_bytes) == MAP_FAILED)
        compute_fail(base->compute, "cannot clear a field: %s", strerror(errno));
    shared_pages_release(&((struct cpu *)base->compute)->page_file, field->shared_pages);
    field->shared_pages = NULL;
}

static void field_deduplicate(struct compute_field *base)
{
    struct cpu_field *field = (struct cpu_field *)base;
    if (field->shared_pages)
        return;
    size_t offset = (size_t)(field->words - field->mapping) * sizeof(uint32_t);
    field->shared_pages = shared_pages_map(&((struct cpu *)base->compute)->page_file, field->mapping,
                                           field->mapped_bytes, &offset, base->word_count * sizeof(uint32_t));
    field->words = field->mapping + offset / sizeof(uint32_t);
}

// Where the system cannot do this, the pages still arrive when they are written.
static void field_reserve(struct compute_field *field, struct compute_box box)
{
    char *first = (char *)word_of(field, box.x0, box.y0), *end = (char *)word_of(field, box.x1, box.y1 - 1);
    first -= (uintptr_t)first % (uintptr_t)getpagesize();
    madvise(first, (size_t)(end - first), MADV_POPULATE_WRITE);
}

static void upload(struct compute_field *field, struct compute_box box, const uint32_t *words, size_t stride)
{
    compute_copy_rows(word_of(field, box.x0, box.y0), field->stride, words, stride, box);
}

static void download(struct compute_field *field, struct compute_box box, uint32_t *words, size_t stride)
{
    compute_copy_rows(words, stride, word_of(field, box.x0, box.y0), field->stride, box);
}

// ---- Kernels

struct dispatch {
    compute_loop *loop;
    const struct plan *plan;
    struct compute_bindings bindings;
};

static void run_piece(void *context, size_t index)
{
    const struct dispatch *dispatch = context;
    const struct plan_piece *piece = &dispatch->plan->pieces[index];
    for (int32_t i = piece->first_stamp; i < piece->end_stamp; i++) {
        const struct compute_stamp *stamp = &dispatch->plan->stamps[i];
        struct compute_box box = box_intersection(piece->box, stamp->box);
        if (!box_is_empty(box))
            dispatch->loop(&dispatch->bindings, stamp->params, box);
    }
}

static void bind_fields(struct compute_cells *cells, struct compute_field *const *fields, int count)
{
    for (int i = 0; i < count; i++) {
        const struct compute_field *field = fields[i];
        if (field)
            cells[i] = (struct compute_cells){(int32_t *)word_of(field, 0, 0), (ptrdiff_t)field->stride,
                                              field->width, field->height};
    }
}

static struct compute_bindings bindings_of(const struct compute_pass *pass)
{
    struct compute_bindings bindings = {0};
    bind_fields(bindings.sources, pass->sources, COMPUTE_MAX_SOURCES);
    bind_fields(bindings.targets, pass->targets, COMPUTE_MAX_TARGETS);
    return bindings;
}

static void run(struct compute *compute, const struct compute_pass *pass, const struct plan *plan)
{
    struct cpu *cpu = (struct cpu *)compute;
    struct dispatch dispatch = {pass->kernel->loops[cpu->simd], plan, bindings_of(pass)};
    pool_run(cpu->pool, run_piece, &dispatch, plan->piece_count);
}

static void run_pair(struct compute *compute, const struct compute_pass passes[2], int reach,
                     const struct plan *plan)
{
    struct cpu *cpu = (struct cpu *)compute;
    struct pair_pass bound[2];
    for (int i = 0; i < 2; i++)
        bound[i] =
            (struct pair_pass){passes[i].kernel->loops[cpu->simd], bindings_of(&passes[i]), passes[i].params};
    pair_run(cpu->pool, bound, reach, plan);
}

static void defer(struct compute *compute, const struct compute_pass *pass, const struct plan *plan)
{
    struct cpu *cpu = (struct cpu *)compute;
    struct compute_bindings bindings = bindings_of(pass);
    sweep_add_pass(&cpu->sweep, pass->kernel->loops[cpu->simd], &bindings);
    for (size_t i = 0; i < plan->stamp_count; i++)
        for (size_t j = 0; j < plan->box_count; j++) {
            struct compute_stamp stamp = plan->stamps[i];
            stamp.box = box_intersection(stamp.box, plan->boxes[j]);
            if (!box_is_empty(stamp.box))
                sweep_add_stamp(&cpu->sweep, &stamp);
        }
}

static void run_deferred(struct compute *compute)
{
    struct cpu *cpu = (struct cpu *)compute;
    sweep_run(&cpu->sweep, cpu->pool);
}

static void each(struct compute *compute, pool_task *task, void *context, size_t count)
{
    pool_run_parallel(((struct cpu *)compute)->pool, task, context, count);
}

// ---- Reading back, which returns a view of the field itself

static struct compute_readback *readback_create(struct compute_field *field)
{
    struct compute_readback *readback = memory_new(1, sizeof *readback);
    readback->field = field;
    return readback;
}

static void readback_destroy(struct compute_readback *readback)
{
    free(readback);
}

static bool readback_finish(struct compute_readback *readback, bool wait, struct compute_view *view)
{
    (void)wait;
    *view = (struct compute_view){word_of(readback->field, 0, 0), readback->field->stride};
    return true;
}

// ---- The back end

static void destroy(struct compute *compute)
{
    pool_destroy(((struct cpu *)compute)->pool);
    free(compute);
}

static const struct compute_ops OPS = {
    .destroy = destroy,
    .field_create = field_create,
    .field_destroy = field_destroy,
    .field_clear = field_clear,
    .field_reserve = field_reserve,
    .field_deduplicate = field_deduplicate,
    .upload = upload,
    .download = download,
    .run = run,
    .run_pair = run_pair,
    .defer = defer,
    .run_deferred = run_deferred,
    .each = each,
    .readback_create = readback_create,
    .readback_destroy = readback_destroy,
    .readback_finish = readback_finish,
};

struct compute *cpu_create(const struct compute_options *options, struct error *error)
{
    enum compute_simd simd;
    if (!simd_choose(options->simd, &simd, error))
        return NULL;
    struct pool *pool = pool_create(options->threads, error);
    if (!pool)
        return NULL;

    struct cpu *cpu = memory_new(1, sizeof *cpu);
    cpu->base.ops = &OPS;
    compute_add_threads(&cpu->base, pool_threads(pool), PIECE_WIDTH, PIECE_HEIGHT);
    cpu->pool = pool;
    cpu->simd = simd;
    cpu->page_file = (struct page_file){.descriptor = -1, .bytes = &cpu->base.deduplicated_bytes};
    snprintf(cpu->base.description, sizeof cpu->base.description, "CPU, %s, %d thread%s",
             simd_display_name(simd), pool_threads(pool), pool_threads(pool) == 1 ? "" : "s");
    return &cpu->base;
}
