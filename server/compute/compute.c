// What both back ends share: checks, clipping, the layout of a field, sticky failure and reductions.
#include "compute/compute.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/pool.h"
#include "compute/backend.h"
#include "compute/box.h"
#include "compute/copy.h"
#include "compute/cpu/cpu.h"
#include "compute/gl/gl.h"
#include "kernels/compute.h"

enum {
    WIDEST_VECTOR = 16,     // words; rows start on a multiple of this
    SLACK_WORDS = 256,      // before and after a field, for the lanes of a vector that lie outside a box
    STAMPS_PER_BATCH = 256, // llvmpipe ends loops silently after 65,535 iterations
};

struct compute *compute_create(const struct compute_options *options, struct error *error)
{
    struct compute *compute =
        options->backend == COMPUTE_GL ? gl_create(options, error) : cpu_create(options, error);
    if (!compute)
        return NULL;
    // Compiling something now shows whether a driver can compile anything.
    compute_prepare(compute, compute_kernel_list);
    compute->column_totals = compute_field_scratch(compute, "column totals", COMPUTE_MAX_SIDE, 1);
    if (compute_failed(compute, error)) {
        compute_destroy(compute);
        return NULL;
    }
    return compute;
}

void compute_destroy(struct compute *compute)
{
    if (!compute)
        return;
    compute_field_destroy(compute->column_totals);
    for (int i = 0; i < compute->thread_count; i++)
        plan_free(&compute->thread_states[i].plan);
    free(compute->thread_states);
    compute->ops->destroy(compute);
}

void compute_add_threads(struct compute *compute, int count, int piece_width, int piece_height)
{
    compute->thread_states = memory_new(count, sizeof *compute->thread_states);
    compute->thread_count = count;
    for (int i = 0; i < count; i++)
        compute->thread_states[i].plan =
            (struct plan){.piece_width = piece_width, .piece_height = piece_height};
}

static struct compute_thread_state *own_thread_state(struct compute *compute)
{
    return &compute->thread_states[pool_thread_index()];
}

const char *compute_describe(const struct compute *compute)
{
    return compute->description;
}

const char *compute_describe_driver(const struct compute *compute)
{
    return compute->driver;
}

struct compute_counts compute_counts(const struct compute *compute)
{
    return compute->counts;
}

void compute_simulate_lag(struct compute *compute)
{
    compute->lagging = true;
    compute->readbacks_arrived = compute->readbacks_started;
}

void compute_fail(struct compute *compute, const char *format, ...)
{
    if (atomic_exchange(&compute->failed, true))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(compute->failure.text, sizeof compute->failure.text, format, arguments);
    va_end(arguments);
}

bool compute_failed(struct compute *compute, struct error *error)
{
    if (!compute->failed && compute->ops->check)
        compute->ops->check(compute);
    if (compute->failed)
        error_set(error, "%s", compute->failure.text);
    return compute->failed;
}

bool compute_recover(struct compute *compute)
{
    if (!compute->out_of_memory)
        return false;
    compute->out_of_memory = false;
    compute->failed = false;
    return true;
}

// ---- Fields

static bool is_usable(const struct compute_field *field)
{
    return field && !field->compute->failed;
}

static struct compute_field *create_field(struct compute *compute, int width, int height, int thread_count)
{
    assert(width >= 1 && width <= COMPUTE_MAX_SIDE && height >= 1 && height <= COMPUTE_MAX_SIDE);
    if (compute->failed)
        return NULL;
    // An odd number of cache lines a row spreads a column over the whole cache.
    size_t vectors = ((size_t)width + WIDEST_VECTOR - 1 + COMPUTE_APRON) / WIDEST_VECTOR | 1;
    struct compute_field layout = {compute, width, height, .stride = vectors * WIDEST_VECTOR,
                                   .thread_count = thread_count};
    // The gap between two rows is the right apron of one and the left apron of the next.
    size_t margin = SLACK_WORDS + COMPUTE_APRON * layout.stride;
    layout.origin = margin;
    layout.word_count = (size_t)height * layout.stride + 2 * margin;
    return compute->ops->field_create(&layout);
}

struct compute_field *compute_field_create(struct compute *compute, int width, int height)
{
    return create_field(compute, width, height, 1);
}

static struct compute_field *share_field(struct compute *compute, const char *name, int width, int height,
                                         int thread_count)
{
    assert(strlen(name) < COMPUTE_NAME_SIZE);
    struct compute_field *field = compute->shared;
    while (field && (field->width != width || field->height != height || strcmp(field->name, name) != 0))
        field = field->next_shared;
    if (field) {
        field->other_users++;
    } else if ((field = create_field(compute, width, height, thread_count))) {
        snprintf(field->name, sizeof field->name, "%s", name);
        field->next_shared = compute->shared;
        compute->shared = field;
    }
    return field;
}

struct compute_field *compute_field_share(struct compute *compute, const char *name, int width, int height)
{
    return share_field(compute, name, width, height, 1);
}

int *compute_field_filled_rows(struct compute_field *field)
{
    return &field->filled_rows;
}

struct compute_field *compute_field_scratch(struct compute *compute, const char *name, int width, int height)
{
    return share_field(compute, name, width, height, compute->thread_count);
}

void compute_field_destroy(struct compute_field *field)
{
    if (!field || field->other_users-- > 0)
        return;
    struct compute_field **link = &field->compute->shared;
    while (*link && *link != field)
        link = &(*link)->next_shared;
    if (*link)
        *link = field->next_shared;
    copy_abandon(field);
    field->compute->ops->field_destroy(field);
}

void compute_field_clear(struct compute_field *field)
{
    if (!is_usable(field))
        return;
    copy_before_write(field, compute_field_box(field));
    field->compute->ops->field_clear(field);
}

void compute_field_deduplicate(struct compute_field *field)
{
    if (is_usable(field) && field->compute->ops->field_deduplicate)
        field->compute->ops->field_deduplicate(field);
}

void compute_field_reserve(struct compute_field *field, struct compute_box box)
{
    if (!is_usable(field) || !field->compute->ops->field_reserve)
        return;
    box = box_intersection(box, compute_field_box(field));
    if (!box_is_empty(box))
        field->compute->ops->field_reserve(field, box);
}

int64_t compute_deduplicated_bytes(const struct compute *compute)
{
    return compute->deduplicated_bytes;
}

void compute_upload(struct compute_field *field, struct compute_box box, const void *words, size_t stride)
{
    if (!is_usable(field) || box_is_empty(box))
        return;
    assert(box_contains(compute_field_box(field), box));
    copy_before_write(field, box);
    field->compute->ops->upload(field, box, words, stride);
}

void compute_download(struct compute_field *field, struct compute_box box, void *words, size_t stride)
{
    if (box_is_empty(box))
        return;
    if (is_usable(field)) {
        assert(box_contains(compute_field_box(field), box));
        field->compute->ops->download(field, box, words, stride);
    }
    if (!is_usable(field))
        for (size_t y = 0; y < (size_t)(box.y1 - box.y0); y++)
            memset((uint32_t *)words + y * stride, 0, (size_t)(box.x1 - box.x0) * sizeof(uint32_t));
}

// ---- Kernels

void compute_prepare(struct compute *compute, const struct compute_kernel *const *kernels)
{
    for (; *kernels && !compute->failed && compute->ops->prepare; kernels++)
        compute->ops->prepare(compute, *kernels);
}

__attribute__((unused)) static bool reads_a_target(const struct compute_pass *pass)
{
    for (int t = 0; t < COMPUTE_MAX_TARGETS; t++)
        for (int s = 0; pass->targets[t] && s < COMPUTE_MAX_SOURCES; s++)
            if (pass->sources[s] == pass->targets[t])
                return true;
    return false;
}

static void copy_targets_before_write(const struct compute_pass *pass, const struct plan *plan)
{
    assert(!reads_a_target(pass));
    for (int t = 0; t < COMPUTE_MAX_TARGETS && pass->targets[t]; t++)
        for (size_t i = 0; pass->targets[t]->copy && i < plan->piece_count; i++) {
            const struct plan_piece *piece = &plan->pieces[i];
            for (int32_t stamp = piece->first_stamp; stamp < piece->end_stamp; stamp++)
                copy_before_write(pass->targets[t], box_intersection(piece->box, plan->stamps[stamp].box));
        }
}

static void run_plan(struct compute *compute, const struct compute_pass *pass)
{
    const struct compute_thread_state *thread = own_thread_state(compute);
    copy_targets_before_write(pass, &thread->plan);
    if (thread->plan.piece_count == 0)
        return;
    if (compute->trace)
        compute_run_traced(compute, pass, &thread->plan);
    else
        (thread->sweeping ? compute->ops->defer : compute->ops->run)(compute, pass, &thread->plan);
}

void compute_run(struct compute *compute, const struct compute_pass *pass, const struct compute_box *boxes,
                 size_t count)
{
    if (compute->failed)
        return;
    struct compute_stamp stamp = {.box = compute_field_box(pass->targets[0])};
    memcpy(stamp.params, pass->params, sizeof stamp.params);
    plan_boxes(&own_thread_state(compute)->plan, &stamp, boxes, count);
    run_plan(compute, pass);
}

void compute_run_pair(struct compute *compute, const struct compute_pass passes[2], int reach,
                      const struct compute_box *boxes, size_t count)
{
    assert(reach >= 0 && reach <= COMPUTE_APRON);
    if (compute->failed || (!compute->ops->run_pair && !compute->trace)) {
        compute_run(compute, &passes[0], boxes, count);
        compute_run(compute, &passes[1], boxes, count);
        return;
    }
    struct compute_stamp stamp = {.box = compute_field_box(passes[0].targets[0])};
    struct plan *plan = &own_thread_state(compute)->plan;
    plan_boxes(plan, &stamp, boxes, count);
    copy_targets_before_write(&passes[1], plan);
    if (plan->piece_count == 0)
        return;
    if (compute->trace)
        compute_run_traced_pair(compute, passes, plan);
    else
        compute->ops->run_pair(compute, passes, reach, plan);
}

void compute_run_all(struct compute *compute, const struct compute_pass *pass)
{
    compute_run(compute, pass, &(struct compute_box){0, 0, COMPUTE_MAX_SIDE, COMPUTE_MAX_SIDE}, 1);
}

void compute_stamp(struct compute *compute, const struct compute_pass *pass,
                   const struct compute_stamp *stamps, size_t count)
{
    for (size_t done = 0; done < count && !compute->failed; done += STAMPS_PER_BATCH) {
        size_t batch = count - done < STAMPS_PER_BATCH ? count - done : STAMPS_PER_BATCH;
        struct compute_box bounds = compute_field_box(pass->targets[0]);
        plan_stamps(&own_thread_state(compute)->plan, stamps + done, batch, &bounds);
        run_plan(compute, pass);
    }
}

void compute_sweep_begin(struct compute *compute)
{
    struct compute_thread_state *thread = own_thread_state(compute);
    assert(!thread->sweeping);
    thread->sweeping =
        compute->ops->defer && thread == compute->thread_states; // there is one sweep for deferred passes
}

void compute_sweep_end(struct compute *compute)
{
    struct compute_thread_state *thread = own_thread_state(compute);
    if (thread->sweeping)
        compute->ops->run_deferred(compute);
    thread->sweeping = false;
}

void compute_reduce(enum compute_reduction reduction, struct compute_field *from, struct compute_box box,
                    struct compute_field *to, int x, int y)
{
    if (!is_usable(from))
        return;
    assert(!box_is_empty(box) && box_contains(compute_field_box(from), box));
    struct compute *compute = from->compute;
    float largest = reduction == COMPUTE_MAX ? 1 : 0;
    struct compute_pass columns = {
        &compute_kernels.columns, {from}, {compute->column_totals}, {largest, (float)box.y0, (float)box.y1}};
    struct compute_pass across = {
        &compute_kernels.across, {compute->column_totals}, {to}, {largest, (float)box.x0, (float)box.x1}};
    compute_run(compute, &columns, &(struct compute_box){box.x0, 0, box.x1, 1}, 1);
    compute_run(compute, &across, &(struct compute_box){x, y, x + 1, y + 1}, 1);
}

void compute_each(struct compute *compute, void (*task)(void *, size_t), void *context, size_t count)
{
    if (compute->ops->each)
        compute->ops->each(compute, task, context, count);
    else
        for (size_t i = 0; i < count; i++)
            task(context, i);
}

// ---- Reading back

struct compute_readback *compute_readback_create(struct compute_field *field)
{
    return is_usable(field) ? field->compute->ops->readback_create(field) : NULL;
}

void compute_readback_destroy(struct compute_readback *readback)
{
    if (readback)
        readback->field->compute->ops->readback_destroy(readback);
}

void compute_readback_start(struct compute_readback *readback, const struct compute_box *boxes, size_t count)
{
    if (readback && is_usable(readback->field) && readback->field->compute->ops->readback_start)
        readback->field->compute->ops->readback_start(readback, boxes, count);
}

static bool finish_readback(struct compute_readback *readback, bool wait, struct compute_view *view)
{
    return readback && is_usable(readback->field) &&
           readback->field->compute->ops->readback_finish(readback, wait, view);
}

bool compute_readback_poll(struct compute_readback *readback, struct compute_view *view)
{
    return finish_readback(readback, false, view);
}

bool compute_readback_wait(struct compute_readback *readback, struct compute_view *view)
{
    return finish_readback(readback, true, view);
}
