#include "sheet/ink/ink.h"
#include "sheet/kind.h"

const struct sheet_kind *const SHEET_KINDS[] = {
    &INK_KIND,
    NULL,
};
