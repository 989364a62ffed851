// The ripple tank: the wave equation, with sources, walls and slow regions.
#pragma once

#include "sheet/kind.h"

extern const struct sheet_kind RIPPLE_KIND;
