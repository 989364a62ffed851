// An ink sheet's state as a snapshot. These are the members of struct sheet_kind, for a `struct ink`.
#pragma once

#include "sheet/ink/ink.h"

bool state_save_prepare(void *state, struct snapshot *snapshot);
void state_save_begin(void *state, struct snapshot *snapshot);
bool state_save_continue(void *state, bool wait);
bool state_load_part(void *state, const struct snapshot *snapshot, int part, bool *done, struct error *error);
