#include "sheet/ink/ink.h"
#include "sheet/kind.h"
#include "sheet/quantum/quantum.h"
#include "sheet/ripple/ripple.h"
#include "sheet/water/water.h"

const struct sheet_kind *const SHEET_KINDS[] = {
    &INK_KIND, &RIPPLE_KIND, &WATER_KIND, &QUANTUM_KIND, NULL,
};
