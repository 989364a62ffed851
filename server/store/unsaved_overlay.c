#include "store/unsaved_overlay.h"

#include "store/branch_reader.h"
#include "store/branch_tables.h"
#include "store/compress.h"
#include "store/sql.h"

// A temporary table or view hides the file's own of that name, so no query need know.
static const char SCHEMA[] =
    "PRAGMA temp_store = MEMORY; BEGIN;"
    "CREATE TEMP TABLE branch AS SELECT * FROM main.branch;"
    "CREATE UNIQUE INDEX temp.branch_by_id ON branch (id);"
    "CREATE TEMP TABLE unwritten AS SELECT * FROM main.batch LIMIT 0;"
    "CREATE INDEX temp.unwritten_by_tick ON unwritten (branch, last_tick, id);"
    "CREATE TEMP VIEW batch AS SELECT * FROM main.batch UNION ALL SELECT * FROM unwritten;";
static const int64_t FIRST_ID = INT64_C(1) << 62; // after all of the file's batches

static bool inherits(const struct branch_reader *ancestry, uint32_t branch)
{
    for (int i = 0; i < ancestry->count; i++)
        if (ancestry->spans[i].branch == branch)
            return true;
    return false;
}

static bool add_batch(sqlite3 *db, int64_t id, const struct batch_record *batch, struct error *error)
{
    struct buffer compressed = {0};
    compress_bytes(batch->lines.bytes, batch->lines.size, &compressed);
    bool added = sql_run(
        db, error, "INSERT INTO unwritten (id, branch, first_tick, last_tick, lines) VALUES (?, ?, ?, ?, ?)",
        "luuub", id, batch->branch, batch->first_tick, batch->last_tick, compressed.bytes, compressed.size);
    buffer_free(&compressed);
    return added;
}

bool overlay_apply(struct room_file *reader, const struct change *changes, size_t count, uint32_t branch,
                   struct error *error)
{
    sqlite3 *db = sql_of(reader);
    bool ok = sql_script(db, SCHEMA, error);
    for (size_t i = 0; ok && i < count; i++)
        if (changes[i].type == SAVE_BRANCH)
            ok = branch_tables_write_branch(db, &changes[i].branch, error);

    struct branch_reader ancestry = {0};
    ok = ok && branch_reader_open(&ancestry, reader, branch, error);
    for (size_t i = 0; ok && i < count; i++)
        if (changes[i].type == SAVE_BATCH && inherits(&ancestry, changes[i].batch.branch))
            ok = add_batch(db, FIRST_ID + (int64_t)i, &changes[i].batch, error);
    branch_reader_close(&ancestry);
    return ok;
}
