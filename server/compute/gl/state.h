// The GL back end's own state and fields. Private to this folder.
#pragma once

#include <epoxy/gl.h>

#include "base/buffer.h"
#include "compute/backend.h"
#include "compute/gl/context.h"
#include "compute/gl/program.h"

// Kernels write it as a storage block and read it through the texture.
struct gl_buffer {
    GLuint name, texture;
};

// A list that kernels read, and a copy of what it holds.
struct gl_list {
    struct gl_buffer buffer;
    struct buffer sent;
};

struct gl {
    struct compute base;
    struct gl_context context;
    struct gl_programs programs;
    struct gl_list areas, stamps; // of the last dispatch
    struct buffer next_areas;
    const struct compute_field *bound[GL_PROGRAM_SLOTS];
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

static inline struct gl_buffer gl_buffer_create(GLenum format, GLsizeiptr bytes)
{
    struct gl_buffer buffer;
    glGenBuffers(1, &buffer.name);
    glBindBuffer(GL_TEXTURE_BUFFER, buffer.name);
    glBufferData(GL_TEXTURE_BUFFER, bytes, NULL, GL_DYNAMIC_COPY);
    glGenTextures(1, &buffer.texture);
    glActiveTexture(GL_TEXTURE0 + GL_PROGRAM_SLOTS); // a unit that no kernel reads
    glBindTexture(GL_TEXTURE_BUFFER, buffer.texture);
    glTexBuffer(GL_TEXTURE_BUFFER, format, buffer.name);
    return buffer;
}

static inline const struct gl_buffer *gl_buffer_of(const struct compute_field *field)
{
    return &((const struct gl_field *)field)->buffer;
}

static inline GLsizeiptr gl_bytes(size_t words)
{
    return (GLsizeiptr)(words * sizeof(uint32_t));
}
