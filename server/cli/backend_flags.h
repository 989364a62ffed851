// The flags that choose a back end, which several commands take.
#pragma once

#include "sheet/backend_choice.h"

#define CPU_OPTIONS                            \
    {"threads", required_argument, NULL, 'T'}, \
    {                                          \
        "simd", required_argument, NULL, 'S'   \
    }
#define CPU_HELP                                                                   \
    "  --threads N         CPU threads for the simulation (default: one a core)\n" \
    "  --simd NAME         portable, sse2, avx2 or avx512 (default: the widest here)\n"
#define BACKEND_OPTIONS {"backend", required_argument, NULL, 'B'}, CPU_OPTIONS
#define BACKEND_HELP "  --backend NAME      auto (a GPU if there is one, else the CPU), gl or cpu\n" CPU_HELP

// Takes the current option, which is one of BACKEND_OPTIONS. Exits if its value is wrong.
void backend_take_option(struct backend_options *options, int option);
