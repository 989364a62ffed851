// What compute.c asks of a back end. Arguments arrive checked and clipped, and never after a failure.
#pragma once

#include <stdatomic.h>
#include <string.h>

#include "compute/compute.h"
#include "compute/plan.h"

// Both back ends lay a field out alike: rows of `stride` words, with cell (0, 0) at word `origin`.
// A back end's own field, readback and state each begin with the struct declared here.
struct compute_field {
    struct compute *compute;
    int width, height;
    size_t stride, origin, word_count;
    int thread_count;          // for scratch: each thread has word_count words of its own
    struct compute_copy *copy; // under way
    // If it is shared:
    char name[COMPUTE_NAME_SIZE];
    int other_users, filled_rows;
    struct compute_field *next_shared;
};

struct compute_readback {
    struct compute_field *field;
};

// check, field_deduplicate, prepare, run_timed, run_pair, defer with run_deferred, each and readback_start
// may be NULL.
struct compute_ops {
    void (*destroy)(struct compute *compute);
    void (*check)(struct compute *compute); // looks for failures that no call has reported

    struct compute_field *(*field_create)(const struct compute_field *layout);
    void (*field_destroy)(struct compute_field *field);
    void (*field_clear)(struct compute_field *field);
    void (*field_reserve)(struct compute_field *field, struct compute_box box); // may be NULL
    void (*field_deduplicate)(struct compute_field *field);
    void (*upload)(struct compute_field *field, struct compute_box box, const uint32_t *words, size_t stride);
    void (*download)(struct compute_field *field, struct compute_box box, uint32_t *words, size_t stride);

    void (*prepare)(struct compute *compute, const struct compute_kernel *kernel);
    void (*run)(struct compute *compute, const struct compute_pass *pass, const struct plan *plan);
    // The same, and then waits to learn how many nanoseconds the GPU took.
    int64_t (*run_timed)(struct compute *compute, const struct compute_pass *pass, const struct plan *plan);
    void (*run_pair)(struct compute *compute, const struct compute_pass passes[2], int reach,
                     const struct plan *plan);
    void (*defer)(struct compute *compute, const struct compute_pass *pass, const struct plan *plan);
    void (*run_deferred)(struct compute *compute);
    void (*each)(struct compute *compute, void (*task)(void *, size_t), void *context, size_t count);

    struct compute_readback *(*readback_create)(struct compute_field *field);
    void (*readback_destroy)(struct compute_readback *readback);
    void (*readback_start)(struct compute_readback *readback, const struct compute_box *boxes, size_t count);
    bool (*readback_finish)(struct compute_readback *readback, bool wait, struct compute_view *view);
};

// What one thread needs in order to run passes. pool_thread_index() says which is its own.
struct compute_thread_state {
    struct plan plan;
    bool sweeping;
};

struct compute {
    const struct compute_ops *ops;
    char description[160], driver[160];
    struct compute_counts counts;
    int64_t deduplicated_bytes;
    // On GL. While it is lagging, polls find only the first `readbacks_arrived`.
    int64_t readbacks_started, readbacks_arrived;
    bool lagging;
    struct compute_trace *trace; // or NULL
    struct compute_thread_state *thread_states;
    int thread_count;
    struct compute_field *column_totals; // the first half of a reduction
    struct compute_field *shared;        // a list
    atomic_bool failed;
    bool out_of_memory; // the failure is that a field could not be created, and nothing else is wrong
    struct error failure;
};

// For a back end that is being created.
void compute_add_threads(struct compute *compute, int count, int piece_width, int piece_height);

// These run passes while there is a trace, and add them to that.
void compute_run_traced_pair(struct compute *gl, const struct compute_pass passes[2],
                             const struct plan *plan);
void compute_run_traced(struct compute *gl, const struct compute_pass *pass, const struct plan *plan);

// Records the first failure.
void compute_fail(struct compute *compute, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline size_t compute_field_offset(const struct compute_field *field, int x, int y)
{
    return field->origin + (size_t)y * field->stride + (size_t)x;
}

static inline void compute_copy_rows(uint32_t *to, size_t to_stride, const uint32_t *from, size_t from_stride,
                                     struct compute_box box)
{
    for (size_t y = 0; y < (size_t)(box.y1 - box.y0); y++)
        memcpy(to + y * to_stride, from + y * from_stride, (size_t)(box.x1 - box.x0) * sizeof *to);
}

static inline struct compute_box compute_field_box(const struct compute_field *field)
{
    return (struct compute_box){0, 0, field->width, field->height};
}
