// The GL back end: kernels as OpenGL 4.3 compute shaders over buffers.
#pragma once

#include "compute/compute.h"

struct compute *gl_create(const struct compute_options *options, struct error *error);
