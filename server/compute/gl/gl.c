#include "compute/gl/gl.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "compute/box.h"
#include "compute/gl/dispatch.h"
#include "compute/gl/readback.h"
#include "compute/gl/state.h"

enum {
    PIECE_WIDTH = 4 * GL_PROGRAM_GROUP_WIDTH,
    PIECE_HEIGHT = GL_PROGRAM_GROUP_HEIGHT,
};

static void check(struct compute *compute)
{
    gl_enter(compute);
    const char *fault = gl_context_fault();
    if (fault)
        compute_fail(compute, "%s", fault);
}

// ---- Fields

static void select_field(struct compute_field *field)
{
    gl_enter(field->compute);
    glBindBuffer(GL_COPY_WRITE_BUFFER, gl_buffer_of(field)->name);
}

static void field_clear(struct compute_field *field)
{
    select_field(field);
    glClearBufferData(GL_COPY_WRITE_BUFFER, GL_R32I, GL_RED_INTEGER, GL_INT, NULL);
}

static void field_destroy(struct compute_field *field)
{
    gl_dispatch_forget(gl_enter(field->compute), field);
    glDeleteTextures(1, &gl_buffer_of(field)->texture);
    glDeleteBuffers(1, &gl_buffer_of(field)->name);
    free(field);
}

static struct compute_field *field_create(const struct compute_field *layout)
{
    struct gl *gl = gl_enter(layout->compute);
    if (layout->word_count > gl->max_field_words) {
        compute_fail(&gl->base, "a field of %d x %d cells is more than this GPU can address", layout->width,
                     layout->height);
        return NULL;
    }
    struct gl_field *field = memory_new(1, sizeof *field);
    *field = (struct gl_field){*layout, gl_buffer_create(GL_R32I, gl_bytes(layout->word_count))};
    field_clear(&field->base);
    check(&gl->base);
    if (!gl->base.failed)
        return &field->base;
    field_destroy(&field->base);
    return NULL;
}

static void upload(struct compute_field *field, struct compute_box box, const uint32_t *words, size_t stride)
{
    select_field(field);
    field->compute->counts.uploaded_bytes += (int64_t)box_bytes(box);
    for (int y = box.y0; y < box.y1; y++, words += stride)
        glBufferSubData(GL_COPY_WRITE_BUFFER, gl_bytes(compute_field_offset(field, box.x0, y)),
                        gl_bytes((size_t)(box.x1 - box.x0)), words);
}

static void download(struct compute_field *field, struct compute_box box, uint32_t *words, size_t stride)
{
    select_field(field);
    field->compute->counts.waits++;
    size_t first = compute_field_offset(field, box.x0, box.y0);
    size_t end = compute_field_offset(field, box.x1, box.y1 - 1);
    const uint32_t *mapped =
        glMapBufferRange(GL_COPY_WRITE_BUFFER, gl_bytes(first), gl_bytes(end - first), GL_MAP_READ_BIT);
    if (mapped)
        compute_copy_rows(words, stride, mapped, field->stride, box);
    if (!mapped || !glUnmapBuffer(GL_COPY_WRITE_BUFFER))
        compute_fail(field->compute, "cannot read a field back from the GPU");
}

// ---- Kernels

static struct gl_program *program_of(struct gl *gl, const struct compute_kernel *kernel)
{
    struct error error;
    struct gl_program *program = gl_programs_get(&gl->programs, kernel, &error);
    if (!program)
        compute_fail(&gl->base, "%s", error.text);
    return program;
}

static void prepare(struct compute *compute, const struct compute_kernel *kernel)
{
    program_of(gl_enter(compute), kernel);
}

static void run(struct compute *compute, const struct compute_pass *pass, const struct plan *plan)
{
    struct gl *gl = gl_enter(compute);
    struct gl_program *program = program_of(gl, pass->kernel);
    if (!program)
        return;
    if (gl->dispatches_until_fault > 0 && --gl->dispatches_until_fault == 0) {
        glEnable(GL_NONE); // an error for check() to find, and a dispatch that is lost
        return;
    }
    gl_dispatch(gl, program, pass, plan);
}

static int64_t run_timed(struct compute *compute, const struct compute_pass *pass, const struct plan *plan)
{
    GLuint queries[2];
    GLuint64 start_ns = 0, end_ns = 0;
    gl_enter(compute);
    glGenQueries(2, queries);
    glQueryCounter(queries[0], GL_TIMESTAMP);
    glFlush(); // llvmpipe reads its clock only when it is flushed
    run(compute, pass, plan);
    glQueryCounter(queries[1], GL_TIMESTAMP);
    glGetQueryObjectui64v(queries[0], GL_QUERY_RESULT, &start_ns);
    glGetQueryObjectui64v(queries[1], GL_QUERY_RESULT, &end_ns);
    glDeleteQueries(2, queries);
    return end_ns > start_ns ? (int64_t)(end_ns - start_ns) : 0;
}

// ---- The back end

static void destroy(struct compute *compute)
{
    struct gl *gl = gl_enter(compute);
    gl_dispatch_free(gl);
    gl_programs_free(&gl->programs);
    gl_context_close(&gl->context);
    free(gl);
}

static const struct compute_ops OPS = {
    .destroy = destroy,
    .check = check,
    .field_create = field_create,
    .field_destroy = field_destroy,
    .field_clear = field_clear,
    .upload = upload,
    .download = download,
    .prepare = prepare,
    .run = run,
    .run_timed = run_timed,
    .readback_create = gl_readback_create,
    .readback_destroy = gl_readback_destroy,
    .readback_start = gl_readback_start,
    .readback_finish = gl_readback_finish,
};

static size_t max_field_words(void)
{
    GLint64 texels = 0;
    GLint64 block_bytes = 0;
    glGetInteger64v(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    size_t block_words = (size_t)block_bytes / sizeof(uint32_t);
    return (size_t)texels < block_words ? (size_t)texels : block_words;
}

struct compute *gl_create(const struct compute_options *options, struct error *error)
{
    struct gl_context context;
    if (!gl_context_open(&context, options->allow_software_gl, error))
        return NULL;

    struct gl *gl = memory_new(1, sizeof *gl);
    gl->base.ops = &OPS;
    compute_add_threads(&gl->base, 1, PIECE_WIDTH, PIECE_HEIGHT);
    gl->base.thread_states->plan.keeps_boxes_whole = true;
    gl->context = context;
    gl->dispatches_until_fault = options->dispatches_until_fault;
    gl_dispatch_init(gl);
    gl->max_field_words = max_field_words();
    snprintf(gl->base.description, sizeof gl->base.description, "GL, %s",
             (const char *)glGetString(GL_RENDERER));
    snprintf(gl->base.driver, sizeof gl->base.driver, "%s, OpenGL %s", (const char *)glGetString(GL_VENDOR),
             (const char *)glGetString(GL_VERSION));
    return &gl->base;
}
