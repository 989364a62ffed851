// Which of the kernels' builds this processor can run.
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "compute/kernel.h"

// `name` is as in compute_options; NULL chooses the widest.
bool simd_choose(const char *name, enum compute_simd *simd, struct error *error);

// Such as "AVX-512".
const char *simd_display_name(enum compute_simd simd);
