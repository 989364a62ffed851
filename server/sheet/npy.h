// A field in NumPy's .npy format.
#pragma once

#include "sheet/kind.h"

void npy_print(const struct sheet_field *field, struct buffer *npy);
