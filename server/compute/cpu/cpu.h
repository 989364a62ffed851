// The CPU back end: kernels compiled as SIMD C, run on a thread pool.
#pragma once

#include "compute/compute.h"

struct compute *cpu_create(const struct compute_options *options, struct error *error);
