// Wipes a removed photo or sheet from a room's file and its write-ahead log. Private to the store.
//
// Overwriting rows as they are deleted would double the cost of every keyframe, and still miss the copies
// that SQLite leaves when it moves rows between pages. So the file is rebuilt after a removal, and only then.
#pragma once

#include "store/sql.h"

enum scrub_stage { SCRUB_NOTHING, SCRUB_FILE, SCRUB_LOG };

// Records that the file needs scrubbing. Call it within the removal's transaction, so that it survives a
// crash.
bool scrub_request(sqlite3 *db, struct error *error);
// The same, if the room has a photo.
bool scrub_request_for_photo(sqlite3 *db, struct error *error);
bool scrub_is_requested(sqlite3 *db);

// Blocks for about as long as writing the file twice takes, and needs that much free disk. `stage` ends as
// SCRUB_LOG if a reader is still using the log: call again. After a failure the request stays in the file.
bool scrub_run(sqlite3 *db, enum scrub_stage *stage, struct error *error);
