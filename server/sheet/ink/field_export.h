// An ink sheet's state as fields of floats, for scripts and tests.
#pragma once

#include "sheet/ink/ink.h"

extern const char *const INK_EXPORTED_FIELDS[];

// This is a member of struct sheet_kind, and `state` is a `struct ink`.
void ink_export_field(void *state, int index, struct sheet_field *field);
