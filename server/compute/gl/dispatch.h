// Runs a pass as one dispatch, and sends the GPU only what differs from the dispatch before.
#pragma once

#include "compute/gl/state.h"

void gl_dispatch_init(struct gl *gl);
// Its GL objects go with the context.
void gl_dispatch_free(struct gl *gl);

void gl_dispatch(struct gl *gl, struct gl_program *program, const struct compute_pass *pass,
                 const struct plan *plan);

// Call it before a field is destroyed, since another may get its address.
void gl_dispatch_forget(struct gl *gl, const struct compute_field *field);
