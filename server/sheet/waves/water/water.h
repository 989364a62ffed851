// Real water: gravity-capillary waves, with drops, rain and boats.
#pragma once

#include "sheet/kind.h"

extern const struct sheet_kind WATER_KIND;
