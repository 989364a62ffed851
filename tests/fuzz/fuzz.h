// What the fuzzers share. Each is one file that defines LLVMFuzzerTestOneInput, and runs in the repository's
// root.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "sheet/sheet.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// One CPU back end for the life of the process.
struct compute *fuzz_compute(void);
// Steps it, looks at it in every way, and checks that its saved state loads to an equal one.
void fuzz_exercise(struct sheet *sheet);
