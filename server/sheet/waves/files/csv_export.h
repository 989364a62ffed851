// Exports the instruments' data as CSV. Both calls wait for the GPU, and fail without such an instrument.
#pragma once

#include "sheet/waves/wave.h"

bool csv_export_probes(struct wave *wave, struct buffer *csv, struct error *error);
bool csv_export_screen(struct wave *wave, struct buffer *csv, struct error *error);
