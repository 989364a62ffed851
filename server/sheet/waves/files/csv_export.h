// The instruments' data as CSV. Both wait for the GPU, and fail if the sheet has no such instrument.
#pragma once

#include "sheet/waves/wave.h"

bool table_print_probes(struct wave *wave, struct buffer *csv, struct error *error);
bool table_print_screen(struct wave *wave, struct buffer *csv, struct error *error);
