// What a compiled kernel is, and the limits within which it works. inkpond_kernels() in CMake builds these.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    COMPUTE_APRON = 16,       // cells of zeros round every field
    COMPUTE_MAX_SIDE = 16384, // cells
    COMPUTE_MAX_SOURCES = 14, // OpenGL 4.3 promises 16 texture units, and a dispatch's own lists take two
    COMPUTE_MAX_TARGETS = 8,  // OpenGL 4.3 promises 8 storage blocks
    COMPUTE_MAX_PARAMS = 32,
};

// The cells with x0 <= x < x1 and y0 <= y < y1.
struct compute_box {
    int32_t x0, y0, x1, y1;
};

// One application of a kernel: where, and with which values of U(i).
struct compute_stamp {
    struct compute_box box;
    float params[COMPUTE_MAX_PARAMS];
};

// A field as C kernels see it: cell (x, y) is origin[y * stride + x].
struct compute_cells {
    int32_t *origin;
    ptrdiff_t stride;
    int32_t width, height;
};

struct compute_bindings {
    struct compute_cells sources[COMPUTE_MAX_SOURCES], targets[COMPUTE_MAX_TARGETS];
};

typedef void compute_loop(const struct compute_bindings *bindings, const float *params,
                          struct compute_box box);

enum compute_simd { COMPUTE_PORTABLE, COMPUTE_SSE2, COMPUTE_AVX2, COMPUTE_AVX512, COMPUTE_SIMD_COUNT };

struct compute_kernel {
    const char *name;                        // such as "ink.brush"
    const char *glsl;                        // the preludes and the files of the kernel's set
    const char *call;                        // the GLSL statement that runs it for cell p
    compute_loop *loops[COMPUTE_SIMD_COUNT]; // NULL for another architecture's instructions
};
