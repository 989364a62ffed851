// Chooses between the GPU and the CPU. GL is used only if it gives the same hash as the CPU for a short log.
#pragma once

#include "compute/compute.h"

enum backend { BACKEND_AUTO, BACKEND_GL, BACKEND_CPU, BACKEND_COUNT };
extern const char *const BACKEND_NAMES[BACKEND_COUNT];

struct backend_options {
    enum backend backend;
    int threads;
    const char *simd;
};

// NULL on failure. `why` explains the failure, or else the choice.
struct compute *backend_open(const struct backend_options *options, struct error *why);
