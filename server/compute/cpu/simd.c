#include "compute/cpu/simd.h"

#include <string.h>

#include "compute/compute.h"

static const struct {
    const char *name, *display_name;
} WIDTHS[COMPUTE_SIMD_COUNT] = {
    [COMPUTE_PORTABLE] = {"portable", "portable"},
    [COMPUTE_SSE2] = {"sse2", "SSE2"},
    [COMPUTE_AVX2] = {"avx2", "AVX2"},
    [COMPUTE_AVX512] = {"avx512", "AVX-512"},
};

// A processor that runs one of them runs all the narrower ones.
static enum compute_simd widest(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
        return COMPUTE_AVX512;
    return __builtin_cpu_supports("avx2") ? COMPUTE_AVX2 : COMPUTE_SSE2;
#else
    return COMPUTE_PORTABLE;
#endif
}

const char *compute_simd_name(int index)
{
    return index >= 0 && index <= (int)widest() ? WIDTHS[index].name : NULL;
}

bool simd_choose(const char *name, enum compute_simd *simd, struct error *error)
{
    *simd = widest();
    if (!name)
        return true;
    for (enum compute_simd candidate = 0; candidate < COMPUTE_SIMD_COUNT; candidate++) {
        if (strcmp(name, WIDTHS[candidate].name) != 0)
            continue;
        if (candidate > widest())
            return error_set(error, "this processor has no %s", WIDTHS[candidate].display_name);
        *simd = candidate;
        return true;
    }
    return error_set(error, "unknown SIMD width \"%s\": use portable, sse2, avx2 or avx512", name);
}

const char *simd_display_name(enum compute_simd simd)
{
    return WIDTHS[simd].display_name;
}
