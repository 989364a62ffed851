// One quantum particle, thrown at barriers, slits and wells.
#pragma once

#include "sheet/kind.h"

extern const struct sheet_kind QUANTUM_KIND;
