// Wipes a removed photo or sheet from a room's file and its write-ahead log. Private to the store.
//
// Overwriting rows as they are deleted would double the cost of every keyframe, and still miss the copies
// that SQLite leaves when it moves rows between pages. So the file is rebuilt after a removal, and only then.
#pragma once

#include "store/sql.h"

enum wipe_stage { WIPE_NOTHING, WIPE_FILE, WIPE_LOG };

// Records that the file needs wiping. Call it within the removal's transaction, so that it survives a
// crash.
bool wipe_request(sqlite3 *db, struct error *error);
// The same, if the room has a photo.
bool wipe_request_for_photo(sqlite3 *db, struct error *error);
bool wipe_is_requested(sqlite3 *db);

// Blocks for about as long as writing the file twice takes, and needs that much free disk. `stage` ends as
// WIPE_LOG if a reader is still using the log: call again. After a failure the request stays in the file.
bool wipe_run(sqlite3 *db, enum wipe_stage *stage, struct error *error);
