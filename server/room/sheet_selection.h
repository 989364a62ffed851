// Some of a room's sheets, for a host to export or remove together.
#pragma once

#include "store/room_tables.h"

// Zeroed, it has every sheet.
struct sheet_selection {
    uint32_t handout; // only this hand-out's
    uint32_t owner;   // only this person's own
};

static inline bool sheet_selection_has(struct sheet_selection selection, const struct sheet_record *sheet)
{
    return (!selection.handout || sheet->handout == selection.handout) &&
           (!selection.owner || sheet->owner == selection.owner);
}
