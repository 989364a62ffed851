// Which keyframes a room keeps. A busy sheet's state is tens of megabytes, so they share a budget, and lie
// closer together the more recent they are. Private to the store.
#pragma once

#include "store/sql.h"

// Deletes keyframes of that branch's sheet until it is within its share. The branch's newest always stays.
bool keyframes_prune(sqlite3 *db, uint32_t branch, struct error *error);
