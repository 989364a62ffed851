// A headless OpenGL 4.3 context, found through EGL with no display server.
#pragma once

#include <epoxy/egl.h>
#include <stdbool.h>

#include "base/error.h"

struct gl_context {
    EGLDisplay display;
    EGLContext handle;
};

// Takes the first hardware device that works, or failing that, if allowed, a software one. Leaves it current.
bool gl_context_open(struct gl_context *context, bool allow_software, struct error *error);

// Makes it the calling thread's context. Cheap if it already is.
void gl_context_use(const struct gl_context *context);

// Deletes it, and with it every object that it holds.
void gl_context_close(struct gl_context *context);

// Why the current context can no longer be trusted, or NULL.
const char *gl_context_fault(void);
