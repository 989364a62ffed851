// Saving an ink sheet to a snapshot and loading it, a part at a time. These are members of struct sheet_kind,
// for a `struct ink`.
#pragma once

#include "sheet/ink/ink.h"

bool ink_save_prepare(void *state, struct snapshot *snapshot);
void ink_save_begin(void *state, struct snapshot *snapshot);
bool ink_save_continue(void *state, bool wait);
bool ink_load_part(void *state, const struct snapshot *snapshot, int part, bool *done, struct error *error);
bool ink_share_part(void *state, void *original, int part);
