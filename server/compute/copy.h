// Copy-on-write for fields that compute_copy_begin() is copying. Private to this folder.
#pragma once

#include "compute/backend.h"

// Call before anything writes to a box of a field.
void copy_before_write(struct compute_field *field, struct compute_box box);
// Drops the field's copy, if it has one.
void copy_abandon(struct compute_field *field);
