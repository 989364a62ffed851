// The state of an ink sheet as others see it: snapshots, and fields of floats. All of it waits for the GPU.
#pragma once

#include "sheet/ink/ink.h"

enum { STATE_PIGMENT, STATE_WET, STATE_VELOCITY };
extern const char *const STATE_FIELD_NAMES[];

// These are those of struct sheet_kind, for a `struct ink`.
void state_save(void *state, struct snapshot *snapshot);
bool state_load(void *state, const struct snapshot *snapshot, struct error *error);
void state_read_field(void *state, int index, struct sheet_field *field);
