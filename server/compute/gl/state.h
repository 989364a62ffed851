// The GL back end's own state and fields. Private to this folder.
#pragma once

#include <epoxy/gl.h>

#include "compute/backend.h"
#include "compute/gl/context.h"
#include "compute/gl/program.h"

// Kernels write it as a storage block and read it through the texture.
struct gl_buffer {
    GLuint name, texture;
};

struct gl {
    struct compute base;
    struct gl_context context;
    struct gl_programs programs;
    struct gl_buffer pieces, stamps; // of the dispatch under way
    size_t max_field_words;
    long dispatches_until_fault;
};

struct gl_field {
    struct compute_field base;
    struct gl_buffer buffer;
};

// Every operation starts here, since its thread may have used another context in between.
static inline struct gl *gl_enter(struct compute *compute)
{
    struct gl *gl = (struct gl *)compute;
    gl_context_use(&gl->context);
    return gl;
}

static inline const struct gl_buffer *gl_buffer_of(const struct compute_field *field)
{
    return &((const struct gl_field *)field)->buffer;
}

static inline GLsizeiptr gl_bytes(size_t words)
{
    return (GLsizeiptr)(words * sizeof(uint32_t));
}
