// Decides which keyframes a room keeps. A busy sheet's state is tens of megabytes, so keyframes share a
// budget, and recent ones are kept closer together than old ones. Private to the store.
#pragma once

#include "store/sql.h"

// Deletes keyframes of that branch's sheet until it is within its share. The branch's newest always stays.
bool keyframe_prune(sqlite3 *db, uint32_t branch, struct error *error);
