// The options that choose a back end, and the choice itself.
#pragma once

#include "compute/compute.h"

enum backend { BACKEND_AUTO, BACKEND_GL, BACKEND_CPU, BACKEND_COUNT };
extern const char *const BACKEND_NAMES[BACKEND_COUNT];

struct backend_wish {
    enum backend backend;
    int threads;
    const char *simd;
};

#define BACKEND_OPTIONS                                                                   \
    {"backend", required_argument, NULL, 'B'}, {"threads", required_argument, NULL, 'T'}, \
    {                                                                                     \
        "simd", required_argument, NULL, 'S'                                              \
    }
#define BACKEND_HELP                                                                \
    "  --backend NAME      auto (a GPU if there is one, else the CPU), gl or cpu\n" \
    "  --threads N         CPU threads for the simulation (default: one a core)\n"  \
    "  --simd NAME         portable, sse2, avx2 or avx512 (default: the widest here)\n"

// Takes the current option, which is one of BACKEND_OPTIONS. Exits if its value is wrong.
void backend_take_option(struct backend_wish *wish, int option);
// NULL on failure. `why` explains the failure, or else the choice.
struct compute *backend_open(const struct backend_wish *wish, struct error *why);
