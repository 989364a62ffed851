// An ink sheet's state as fields of floats, for scripts and tests.
#pragma once

#include "sheet/ink/ink.h"

extern const char *const FIELDS_NAMES[];

// That of struct sheet_kind, for a `struct ink`.
void fields_read(void *state, int index, struct sheet_field *field);
