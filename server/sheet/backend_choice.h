// Chooses between the GPU and the CPU. GL is used only if it plays the test scenes as the CPU does.
#pragma once

#include "compute/compute.h"

struct sheet_kind;
struct workload;

enum backend { BACKEND_AUTO, BACKEND_GL, BACKEND_CPU, BACKEND_COUNT };
extern const char *const BACKEND_NAMES[BACKEND_COUNT];

struct backend_options {
    enum backend backend;
    int threads;
    const char *simd;
    const struct sheet_kind *only_kind; // if no other will run, and so need be checked; otherwise NULL
};

// NULL on failure. `why` explains the failure, or else the choice.
struct compute *backend_open(const struct backend_options *options, struct error *why);

// Whether `candidate` runs the first ticks of the workload faster than `rival`. `why` gives both times, or a
// failure.
bool backend_is_faster(const struct workload *work, struct compute *candidate, struct compute *rival,
                       struct error *why);
