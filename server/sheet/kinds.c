#include "sheet/kind.h"

const struct sheet_kind *const SHEET_KINDS[] = {
    NULL,
};
