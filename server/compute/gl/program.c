#include "compute/gl/program.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static int print_text(char *text, size_t size, const struct compute_kernel *kernel)
{
    return snprintf(text, size,
                    "#version 430 core\n"
                    "#define GROUP_WIDTH %d\n#define GROUP_HEIGHT %d\n"
                    "#define MAX_SOURCES %d\n#define MAX_TARGETS %d\n#define MAX_PARAMS %d\n"
                    "%s\nMAIN(%s)\n",
                    GL_PROGRAM_GROUP_WIDTH, GL_PROGRAM_GROUP_HEIGHT, COMPUTE_MAX_SOURCES, COMPUTE_MAX_TARGETS,
                    COMPUTE_MAX_PARAMS, kernel->glsl, kernel->call);
}

char *gl_program_text(const struct compute_kernel *kernel)
{
    size_t size = (size_t)print_text(NULL, 0, kernel) + 1;
    char *text = memory_new(size, 1);
    print_text(text, size, kernel);
    return text;
}

static GLuint compile(const struct compute_kernel *kernel, struct error *error)
{
    char *text = gl_program_text(kernel);
    GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, (const char *const[]){text});
    free(text);

    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;
    char log[256] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    error_set(error, "kernel %s does not compile: %.*s", kernel->name, (int)strcspn(log, "\n"), log);
    glDeleteProgram(program);
    return 0;
}

struct gl_program *gl_programs_get(struct gl_programs *programs, const struct compute_kernel *kernel,
                                   struct error *error)
{
    for (size_t i = 0; i < programs->count; i++)
        if (programs->entries[i].kernel == kernel)
            return &programs->entries[i];
    GLuint name = compile(kernel, error);
    if (!name)
        return NULL;
    programs->entries = memory_resize(programs->entries, (programs->count + 1) * sizeof *programs->entries);
    programs->entries[programs->count] = (struct gl_program){.kernel = kernel, .name = name};
    return &programs->entries[programs->count++];
}

void gl_programs_free(struct gl_programs *programs)
{
    free(programs->entries);
}
