// Copies under way (compute_copy_begin), as the rest of this folder sees them.
#pragma once

#include "compute/backend.h"

// Call before anything writes to a box of a field.
void copy_guard(struct compute_field *field, struct compute_box box);
// Drops the field's copy, if it has one.
void copy_abandon(struct compute_field *field);
