#include "compute/gl/readback.h"

#include <stdlib.h>

#include "base/memory.h"
#include "compute/box.h"
#include "compute/gl/state.h"

// A GPU that has not answered in this long has hung.
static const GLuint64 TIMEOUT_NS = 60ULL * 1000 * 1000 * 1000;

struct gl_readback {
    struct compute_readback base;
    GLuint staging;         // the field's rows, from row 0
    int64_t number;         // of its last start, among those of the back end, from 1
    GLsync fence;           // while a copy is under way
    const uint32_t *mapped; // once it has arrived
    bool wanted[];          // by row
};

static GLsizeiptr row_bytes(const struct compute_field *field, int rows)
{
    return gl_bytes((size_t)rows * field->stride);
}

struct compute_readback *gl_readback_create(struct compute_field *field)
{
    gl_enter(field->compute);
    struct gl_readback *readback = memory_new(1, sizeof *readback + (size_t)field->height * sizeof(bool));
    readback->base.field = field;
    glGenBuffers(1, &readback->staging);
    glBindBuffer(GL_COPY_WRITE_BUFFER, readback->staging);
    glBufferData(GL_COPY_WRITE_BUFFER, row_bytes(field, field->height), NULL, GL_STREAM_READ);
    return &readback->base;
}

void gl_readback_destroy(struct compute_readback *base)
{
    struct gl_readback *readback = (struct gl_readback *)base;
    gl_enter(base->field->compute);
    glDeleteSync(readback->fence);
    glDeleteBuffers(1, &readback->staging);
    free(readback);
}

// Whole rows cost a GPU less than the many short copies that boxes would need.
static void copy_wanted_rows(const struct gl_readback *readback)
{
    const struct compute_field *field = readback->base.field;
    glBindBuffer(GL_COPY_READ_BUFFER, gl_buffer_of(field)->name);
    for (int y = 0; y < field->height; y++) {
        int first = y;
        while (y < field->height && readback->wanted[y])
            y++;
        if (y > first)
            glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER,
                                gl_bytes(compute_field_offset(field, 0, first)), row_bytes(field, first),
                                row_bytes(field, y - first));
    }
}

void gl_readback_start(struct compute_readback *base, const struct compute_box *boxes, size_t count)
{
    struct gl_readback *readback = (struct gl_readback *)base;
    memset(readback->wanted, 0, (size_t)base->field->height * sizeof(bool));
    for (size_t i = 0; i < count; i++) {
        struct compute_box box = box_intersection(boxes[i], compute_field_box(base->field));
        for (int y = box.y0; y < box.y1 && !box_is_empty(box); y++)
            readback->wanted[y] = true;
    }

    gl_enter(base->field->compute);
    glBindBuffer(GL_COPY_WRITE_BUFFER, readback->staging);
    if (readback->mapped)
        glUnmapBuffer(GL_COPY_WRITE_BUFFER);
    readback->mapped = NULL;
    readback->number = ++base->field->compute->readbacks_started;
    copy_wanted_rows(readback);
    glDeleteSync(readback->fence);
    readback->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
}

static bool has_arrived(struct gl_readback *readback, bool wait)
{
    if (!readback->fence)
        return true;
    struct compute *compute = readback->base.field->compute;
    if (compute->lagging && readback->number > compute->readbacks_arrived) {
        if (!wait)
            return false;
        compute->readbacks_arrived = readback->number;
    }
    GLenum status = glClientWaitSync(readback->fence, 0, wait ? TIMEOUT_NS : 0);
    if (status == GL_ALREADY_SIGNALED || status == GL_CONDITION_SATISFIED)
        return true;
    if (wait || status == GL_WAIT_FAILED)
        compute_fail(compute, "the GPU has stopped answering");
    return false;
}

bool gl_readback_finish(struct compute_readback *base, bool wait, struct compute_view *view)
{
    struct gl_readback *readback = (struct gl_readback *)base;
    const struct compute_field *field = base->field;
    gl_enter(field->compute);
    if (!readback->mapped) {
        field->compute->counts.waits += wait;
        if (!has_arrived(readback, wait))
            return false;
        glBindBuffer(GL_COPY_WRITE_BUFFER, readback->staging);
        readback->mapped =
            glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, row_bytes(field, field->height), GL_MAP_READ_BIT);
    }
    if (!readback->mapped) {
        compute_fail(field->compute, "cannot read a field back from the GPU");
        return false;
    }
    *view = (struct compute_view){readback->mapped, field->stride};
    return true;
}
