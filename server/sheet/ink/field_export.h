// An ink sheet's state as fields of floats, for scripts and tests.
#pragma once

#include "sheet/ink/ink.h"

extern const char *const INK_EXPORTED_FIELDS[];

// That of struct sheet_kind, for a `struct ink`.
void ink_export_field(void *state, int index, struct sheet_field *field);
