// Says what an Intel or AMD GPU lacks, when OpenGL has offered no way to use it.
#pragma once

#include "base/error.h"

// Adds the advice to the error's text if the machine has such a GPU. /sys and /dev are looked for under
// `root`, which is empty except in tests.
void driver_advice_append(const char *root, struct error *error);
