// Reading a field without stalling: the GPU copies rows to a staging buffer, and a fence says when it has.
#pragma once

#include "compute/compute.h"

struct compute_readback *gl_readback_create(struct compute_field *field);
void gl_readback_destroy(struct compute_readback *base);
void gl_readback_start(struct compute_readback *base, const struct compute_box *boxes, size_t count);
bool gl_readback_finish(struct compute_readback *base, bool wait, struct compute_view *view);
