// Sorts pupils' and groups' sheets into hand-outs, for room files from before version 3, which record none.
#pragma once

#include "store/room_tables.h"

// Sets `handout` in each such sheet that lacks one. The sheets are in order of id.
void handouts_infer(const struct room_record *room, struct sheet_record *sheets, size_t count);
