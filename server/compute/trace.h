// Watches the dispatches of a GL back end: times each kernel, and checks each result against the CPU's.
// Both wait for the GPU after every dispatch, so this is for diagnosis only.
#pragma once

#include "compute/compute.h"

enum { TRACE_MAX_KERNELS = 256 };

struct kernel_time {
    const struct compute_kernel *kernel;
    int64_t dispatches, gpu_ns; // in all
};

// The first word that a dispatch stored differently.
struct kernel_difference {
    const struct compute_kernel *kernel; // NULL if there has been none
    int target, x, y;
    uint32_t found, expected;
};

// Zeroed, it is empty and only times the kernels.
struct compute_trace {
    // A CPU back end. Until the first difference, it repeats each dispatch on copies of the GPU's own fields.
    // So the kernel that it names had the same input on both.
    struct compute *reference;
    struct kernel_difference difference;
    struct kernel_time times[TRACE_MAX_KERNELS]; // in the order of first use
    int kernel_count;
};

// Adds the dispatches that follow to `trace`, until it is called with NULL.
void compute_set_trace(struct compute *gl, struct compute_trace *trace);

// NULL if the kernel has not run.
const struct kernel_time *trace_find(const struct compute_trace *trace, const struct compute_kernel *kernel);
