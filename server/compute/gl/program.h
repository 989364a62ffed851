// Turns kernels into GL programs, and keeps them.
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "compute/kernel.h"

// Invocations in a work group.
enum { GL_PROGRAM_GROUP_WIDTH = 16, GL_PROGRAM_GROUP_HEIGHT = 16 };

enum { GL_PROGRAM_SLOTS = COMPUTE_MAX_SOURCES + COMPUTE_MAX_TARGETS }; // the sources come first

struct gl_layout {
    int32_t origin, stride, width, height;
};

struct gl_program {
    const struct compute_kernel *kernel;
    unsigned name;
    struct gl_layout layouts[GL_PROGRAM_SLOTS]; // what its uniforms hold
};

// A zeroed cache is empty.
struct gl_programs {
    struct gl_program *entries;
    size_t count;
};

// The kernel's whole compute shader. Needs no context. The caller frees it.
char *gl_program_text(const struct compute_kernel *kernel);

// The kernel's program in the current context, compiled on first use. NULL if it does not compile.
// The pointer holds until the next call.
struct gl_program *gl_programs_get(struct gl_programs *programs, const struct compute_kernel *kernel,
                                   struct error *error);

// The programs themselves go with their context.
void gl_programs_free(struct gl_programs *programs);
