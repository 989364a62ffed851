// Purges a removed photo or sheet from a room's file and its write-ahead log. Private to the store.
//
// Overwriting rows as they are deleted would double the cost of every keyframe, and still miss the copies
// that SQLite leaves when it moves rows between pages. So the file is rebuilt after a removal, and only then.
#pragma once

#include "store/sql.h"

enum purge_stage { PURGE_NOTHING, PURGE_FILE, PURGE_LOG };

// Records that the file needs purging. Call it within the removal's transaction, so that it survives a
// crash.
bool purge_request(sqlite3 *db, struct error *error);
// The same, if the room has a photo.
bool purge_request_for_photo(sqlite3 *db, struct error *error);
bool purge_is_requested(sqlite3 *db);

// Blocks for about as long as writing the file twice takes, and needs that much free disk. `stage` ends as
// PURGE_LOG if a reader is still using the log: call again. After a failure the request stays in the file.
bool purge_run(sqlite3 *db, enum purge_stage *stage, struct error *error);
