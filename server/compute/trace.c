#include "compute/trace.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"
#include "compute/backend.h"

void compute_set_trace(struct compute *gl, struct compute_trace *trace)
{
    assert(gl->ops->run_timed);
    gl->trace = trace;
}

const struct kernel_time *trace_find(const struct compute_trace *trace, const struct compute_kernel *kernel)
{
    for (int i = 0; i < trace->kernel_count; i++)
        if (trace->times[i].kernel == kernel)
            return &trace->times[i];
    return NULL;
}

static void add_time(struct compute_trace *trace, const struct compute_kernel *kernel, int64_t gpu_ns)
{
    const struct kernel_time *known = trace_find(trace, kernel);
    assert(known || trace->kernel_count < TRACE_MAX_KERNELS);
    struct kernel_time *time = &trace->times[known ? known - trace->times : trace->kernel_count++];
    *time = (struct kernel_time){kernel, time->dispatches + 1, time->gpu_ns + gpu_ns};
}

// Packed rows, for the caller to free.
static uint32_t *words_of(struct compute_field *field)
{
    uint32_t *words = memory_new((size_t)field->width * (size_t)field->height, sizeof *words);
    compute_download(field, compute_field_box(field), words, (size_t)field->width);
    return words;
}

static struct compute_field *copy_to(struct compute *reference, struct compute_field *field)
{
    if (!field)
        return NULL;
    struct compute_field *copy = compute_field_create(reference, field->width, field->height);
    uint32_t *words = words_of(field);
    compute_upload(copy, compute_field_box(field), words, (size_t)field->width);
    free(words);
    return copy;
}

// Gives a pass's fields to the CPU.
static struct compute_pass copy_pass(struct compute *cpu, const struct compute_pass *pass)
{
    struct compute_pass copy = *pass;
    for (int i = 0; i < COMPUTE_MAX_SOURCES; i++)
        copy.sources[i] = copy_to(cpu, pass->sources[i]);
    for (int i = 0; i < COMPUTE_MAX_TARGETS; i++)
        copy.targets[i] = copy_to(cpu, pass->targets[i]);
    return copy;
}

static void destroy_copy(struct compute_pass *copy)
{
    for (int i = 0; i < COMPUTE_MAX_SOURCES; i++)
        compute_field_destroy(copy->sources[i]);
    for (int i = 0; i < COMPUTE_MAX_TARGETS; i++)
        compute_field_destroy(copy->targets[i]);
}

static void run_copy(struct compute *cpu, const struct compute_pass *copy, const struct plan *plan)
{
    if (!cpu->failed)
        cpu->ops->run(cpu, copy, plan);
}

static bool is_comparing(const struct compute_trace *trace)
{
    return trace->reference && !trace->reference->failed && !trace->difference.kernel;
}

// Blames `kernel` for the first word in which the targets of a pass and its copy differ.
static void compare_targets(struct compute *gl, const struct compute_kernel *kernel,
                            const struct compute_pass *pass, const struct compute_pass *copy)
{
    if (compute_failed(gl,
                       &(struct error){0})) // a dispatch that the driver has lost is not its kernel's fault
        return;
    for (int target = 0; target < COMPUTE_MAX_TARGETS && is_comparing(gl->trace); target++) {
        struct compute_field *field = pass->targets[target];
        if (!field || !copy->targets[target])
            continue;
        uint32_t *found = words_of(field), *expected = words_of(copy->targets[target]);
        int count = field->width * field->height, i = 0;
        while (i < count && found[i] == expected[i])
            i++;
        if (i < count)
            gl->trace->difference = (struct kernel_difference){kernel,           target,   i % field->width,
                                                               i / field->width, found[i], expected[i]};
        free(found);
        free(expected);
    }
}

static void run_timed(struct compute *gl, const struct compute_pass *pass, const struct plan *plan)
{
    add_time(gl->trace, pass->kernel, gl->ops->run_timed(gl, pass, plan));
}

void compute_run_traced(struct compute *gl, const struct compute_pass *pass, const struct plan *plan)
{
    if (!is_comparing(gl->trace)) {
        run_timed(gl, pass, plan);
        return;
    }
    struct compute_pass copy = copy_pass(gl->trace->reference, pass);
    run_copy(gl->trace->reference, &copy, plan);
    run_timed(gl, pass, plan);
    compare_targets(gl, pass->kernel, pass, &copy);
    destroy_copy(&copy);
}

// The first pass may store anything in cells that the second ignores. So it is judged by what the second
// makes of its results, once the second is known to be right.
void compute_run_traced_pair(struct compute *gl, const struct compute_pass passes[2], const struct plan *plan)
{
    struct compute_stamp stamps[2] = {*plan->stamps, *plan->stamps};
    struct plan plans[2] = {*plan, *plan};
    for (int i = 0; i < 2; i++) {
        memcpy(stamps[i].params, passes[i].params, sizeof stamps[i].params);
        plans[i].stamps = &stamps[i];
    }
    struct compute *cpu = gl->trace->reference;
    struct compute_pass first = {0}, second = {0};
    if (is_comparing(gl->trace)) {
        first = copy_pass(cpu, &passes[0]);
        second = copy_pass(cpu, &passes[1]);
        struct compute_pass joined = second;
        for (int s = 0; s < COMPUTE_MAX_SOURCES; s++)
            for (int t = 0; t < COMPUTE_MAX_TARGETS; t++)
                if (passes[1].sources[s] == passes[0].targets[t])
                    joined.sources[s] = first.targets[t];
        run_copy(cpu, &first, &plans[0]);
        run_copy(cpu, &joined, &plans[1]);
    }
    run_timed(gl, &passes[0], &plans[0]);
    compute_run_traced(gl, &passes[1], &plans[1]);
    if (is_comparing(gl->trace))
        compare_targets(gl, passes[0].kernel, &passes[1], &second);
    destroy_copy(&first);
    destroy_copy(&second);
}
