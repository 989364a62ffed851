#include "sheet/ink/ink.h"
#include "sheet/kind.h"
#include "sheet/waves/quantum/quantum.h"
#include "sheet/waves/ripple/ripple.h"
#include "sheet/waves/water/water.h"

const struct sheet_kind *const SHEET_KINDS[] = {
    &INK_KIND, &RIPPLE_KIND, &WATER_KIND, &QUANTUM_KIND, NULL,
};
