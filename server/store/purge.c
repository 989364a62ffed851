#include "store/purge.h"

// The file needs purging while this table exists. An empty table changes nothing for any reader of the
// file. Its name is part of the room file's format.
#define MARKER_TABLE "unscrubbed"

bool purge_request(sqlite3 *db, struct error *error)
{
    return sql_script(db, "CREATE TABLE IF NOT EXISTS " MARKER_TABLE " (unused)", error);
}

bool purge_request_for_photo(sqlite3 *db, struct error *error)
{
    int64_t photos = 0;
    return sql_integer(db, "SELECT count(*) FROM photo", &photos, error) &&
           (photos == 0 || purge_request(db, error));
}

bool purge_is_requested(sqlite3 *db)
{
    int64_t found = 0; // if this cannot be read, nothing can be written either
    sql_integer(db, "SELECT count(*) FROM sqlite_master WHERE name = '" MARKER_TABLE "'", &found,
                &(struct error){0});
    return found > 0;
}

// The log is emptied even after a failure, which may have filled the disk with it.
bool purge_run(sqlite3 *db, enum purge_stage *stage, struct error *error)
{
    bool rebuilt = *stage == PURGE_LOG || sql_script(db, "VACUUM", error);
    int status = sqlite3_wal_checkpoint_v2(db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    *stage = rebuilt && status == SQLITE_BUSY ? PURGE_LOG : PURGE_NOTHING;
    if (!rebuilt || status == SQLITE_BUSY)
        return rebuilt;
    if (status != SQLITE_OK)
        return error_set(error, "%s", sqlite3_errmsg(db));
    return sql_script(db, "DROP TABLE IF EXISTS " MARKER_TABLE, error);
}
