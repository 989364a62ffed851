#include "store/branch_tables.h"

#include <stdlib.h>
#include <string.h>

#include "store/compress.h"
#include "store/keyframe_prune.h"

#define OF_BRANCH "branch INTEGER NOT NULL REFERENCES branch ON DELETE CASCADE"
// Skips a branch that is kept only for its children: pictures can still be queued when a sheet is removed.
#define FROM_BRANCH_IN_USE " FROM branch WHERE id = ? AND (sheet IS NOT NULL OR draft)"

const char BRANCH_SCHEMA[] =
    "CREATE TABLE branch (id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  sheet INTEGER REFERENCES sheet ON DELETE SET NULL, draft INTEGER NOT NULL, parent INTEGER,"
    "  fork INTEGER NOT NULL, cause TEXT NOT NULL, person INTEGER, left_at INTEGER NOT NULL);"
    "CREATE TABLE batch (id INTEGER PRIMARY KEY, " OF_BRANCH ", first_tick INTEGER NOT NULL,"
    "  last_tick INTEGER NOT NULL, lines BLOB NOT NULL);"
    "CREATE INDEX batch_by_tick ON batch (branch, last_tick);"
    "CREATE TABLE strip (id INTEGER PRIMARY KEY, " OF_BRANCH ", tick INTEGER NOT NULL, tiles BLOB NOT NULL,"
    "  image BLOB NOT NULL);"
    "CREATE INDEX strip_by_tick ON strip (branch, tick);"
    "CREATE TABLE keyframe (" OF_BRANCH ", tick INTEGER NOT NULL, size INTEGER NOT NULL,"
    "  PRIMARY KEY (branch, tick));"
    "CREATE TABLE plane (id INTEGER PRIMARY KEY, " OF_BRANCH ", tick INTEGER NOT NULL,"
    "  position INTEGER NOT NULL, name TEXT NOT NULL, size INTEGER NOT NULL, UNIQUE (branch, tick, "
    "position));"
    "CREATE TABLE chunk (id INTEGER PRIMARY KEY, sum INTEGER NOT NULL, bytes BLOB NOT NULL);"
    "CREATE INDEX chunk_by_sum ON chunk (sum);"
    "CREATE TABLE piece (plane INTEGER NOT NULL REFERENCES plane ON DELETE CASCADE, offset INTEGER NOT NULL,"
    "  chunk INTEGER NOT NULL, PRIMARY KEY (plane, offset)) WITHOUT ROWID;"
    "CREATE INDEX piece_by_chunk ON piece (chunk);"
    "CREATE TRIGGER drop_unused_chunk AFTER DELETE ON piece BEGIN DELETE FROM chunk WHERE id = old.chunk"
    "  AND NOT EXISTS (SELECT 1 FROM piece WHERE chunk = old.chunk); END;";

bool branch_tables_write_branch(sqlite3 *db, const struct branch_record *branch, struct error *error)
{
    return sql_run(db, error,
                   "INSERT INTO branch VALUES (?, nullif(?, 0), ?, nullif(?, 0), ?, ?, nullif(?, 0), ?)"
                   " ON CONFLICT (id) DO UPDATE"
                   " SET sheet = excluded.sheet, draft = excluded.draft, left_at = excluded.left_at",
                   "uuuuutuu", branch->id, branch->sheet, (uint32_t)branch->draft, branch->parent,
                   branch->fork, branch->cause, branch->person, branch->left_at);
}

bool branch_tables_write_batch(sqlite3 *db, const struct batch_record *batch, struct error *error)
{
    struct buffer compressed = {0};
    compress_bytes(batch->lines.bytes, batch->lines.size, &compressed);
    bool written =
        sql_run(db, error, "INSERT INTO batch SELECT NULL, id, ?, ?, ? FROM branch WHERE id = ?", "uubu",
                batch->first_tick, batch->last_tick, compressed.bytes, compressed.size, batch->branch);
    buffer_free(&compressed);
    return written;
}

bool branch_tables_write_strip(sqlite3 *db, const struct strip_record *strip, struct error *error)
{
    return sql_run(db, error, "INSERT INTO strip SELECT NULL, id, ?, ?, ?" FROM_BRANCH_IN_USE, "ubbu",
                   strip->tick, strip->tiles.bytes, strip->tiles.size, strip->image.bytes, strip->image.size,
                   strip->branch);
}

// Deletes the planes of keyframes that a crash or a full disk left unfinished.
static bool delete_orphaned_planes(sqlite3 *db, uint32_t branch, struct error *error)
{
    return sql_run(db, error,
                   "DELETE FROM plane WHERE branch = ?1"
                   " AND tick NOT IN (SELECT tick FROM keyframe WHERE branch = ?1)",
                   "u", branch);
}

// Reuses an equal chunk if the file has one. Most of a keyframe is the same as the one before it, or as that
// of the sheet that it was copied from.
static bool write_piece(sqlite3 *db, int64_t plane, size_t offset, const uint8_t *bytes, size_t size,
                        struct error *error)
{
    int64_t chunk = 0;
    uint32_t sum = compressed_chunk_sum(bytes, size);
    return sql_query(db, sql_take_integer, &chunk, error, "SELECT id FROM chunk WHERE sum = ? AND bytes = ?",
                     "ub", sum, bytes, size) &&
           (chunk ||
            sql_query(db, sql_take_integer, &chunk, error,
                      "INSERT INTO chunk VALUES (NULL, ?, ?) RETURNING id", "ub", sum, bytes, size)) &&
           sql_run(db, error, "INSERT INTO piece VALUES (?, ?, ?)", "lll", plane, (int64_t)offset, chunk);
}

bool branch_tables_write_plane(sqlite3 *db, const struct plane_record *plane, struct error *error)
{
    const struct buffer *compressed = &plane->compressed;
    int64_t id = 0;
    bool written =
        (plane->position > 0 || delete_orphaned_planes(db, plane->branch, error)) &&
        sql_query(db, sql_take_integer, &id, error,
                  "REPLACE INTO plane SELECT NULL, id, ?, ?, ?, ?" FROM_BRANCH_IN_USE " RETURNING id",
                  "uutlu", plane->tick, plane->position, plane->name, (int64_t)compressed->size,
                  plane->branch);
    for (size_t at = 0, size; written && id && at < compressed->size; at += size) {
        size = compressed_chunk_size(compressed->bytes + at, compressed->size - at);
        written = write_piece(db, id, at, compressed->bytes + at, size, error);
    }
    return written;
}

bool branch_tables_write_keyframe(sqlite3 *db, const struct keyframe_record *keyframe, struct error *error)
{
    return sql_run(db, error,
                   "REPLACE INTO keyframe SELECT branch, tick, sum(size) FROM plane"
                   " WHERE branch = ? AND tick = ? GROUP BY branch HAVING count(*) = ?",
                   "uuu", keyframe->branch, keyframe->tick, keyframe->plane_count) &&
           delete_orphaned_planes(db, keyframe->branch, error) && keyframe_prune(db, keyframe->branch, error);
}

bool branch_tables_drop_drafts(sqlite3 *db, uint32_t branch, struct error *error)
{
    return sql_run(db, error, "UPDATE branch SET draft = 0 WHERE draft AND ? IN (0, id)", "u", branch) &&
           branch_tables_delete_unused(db, error);
}

// Starts a statement with the table `inherited`: each branch that some sheet or draft needs, and the tick
// `until` which it is needed. For a sheet's or a draft's own branch that is the last possible tick.
#define WITH_INHERITED                                                                        \
    "WITH RECURSIVE heir (id, until) AS ("                                                    \
    "  SELECT id, 0xffffffff FROM branch WHERE sheet IS NOT NULL OR draft"                    \
    "  UNION SELECT parent, min(until, fork) FROM branch JOIN heir USING (id) WHERE parent)," \
    " inherited AS (SELECT id, max(until) AS until FROM heir GROUP BY id) "

#define DELETE_UNINHERITED(table, condition)                                                   \
    WITH_INHERITED "DELETE FROM " table " WHERE rowid IN (SELECT t.rowid FROM inherited"       \
                   " CROSS JOIN " table " t ON branch = inherited.id WHERE until < 0xffffffff" \
                   " AND " condition ");"

// A batch that runs on past the tick until which it is inherited.
struct overlong_batch {
    int64_t batch; // 0 if there is none
    uint32_t last_tick;
    struct buffer compressed; // its lines up to there
};

static size_t size_up_to(const char *lines, uint32_t last_tick)
{
    const char *line = lines;
    for (const char *end, *tick; (end = strchr(line, '\n')) && (tick = strchr(line, ':')); line = end + 1)
        if (strtoul(tick + 1, NULL, 10) > last_tick)
            break;
    return (size_t)(line - lines);
}

static bool read_overlong_batch(sqlite3_stmt *row, void *context, struct error *error)
{
    struct overlong_batch *overlong_batch = context;
    struct buffer compressed = sql_blob(row, 2), lines = {0};
    overlong_batch->batch = sqlite3_column_int64(row, 0);
    overlong_batch->last_tick = sql_u32(row, 1) - 1;
    if (decompress_bytes(compressed.bytes, compressed.size, &lines, error)) {
        buffer_append(&lines, "", 1);
        compress_bytes(lines.bytes, size_up_to((const char *)lines.bytes, overlong_batch->last_tick),
                       &overlong_batch->compressed);
    }
    buffer_free(&lines);
    return true;
}

// Cuts off the events that no branch inherits. A damaged batch keeps its bytes, and is reported when it is
// read.
static bool trim_batches(sqlite3 *db, struct error *error)
{
    for (;;) {
        struct overlong_batch overlong_batch = {0};
        bool ok = sql_query(db, read_overlong_batch, &overlong_batch, error,
                            WITH_INHERITED "SELECT batch.id, until, lines FROM inherited CROSS JOIN batch"
                                           " ON branch = inherited.id WHERE until < 0xffffffff"
                                           " AND last_tick >= until LIMIT 1",
                            "");
        if (ok && overlong_batch.batch)
            ok = sql_run(db, error, "UPDATE batch SET last_tick = ?, lines = coalesce(?, lines) WHERE id = ?",
                         "ubl", overlong_batch.last_tick, overlong_batch.compressed.bytes,
                         overlong_batch.compressed.size, overlong_batch.batch);
        buffer_free(&overlong_batch.compressed);
        if (!ok || !overlong_batch.batch)
            return ok;
    }
}

bool branch_tables_delete_unused(sqlite3 *db, struct error *error)
{
    // clang-format off
    return sql_script(db,
        WITH_INHERITED "DELETE FROM branch WHERE id NOT IN (SELECT id FROM inherited);"
        DELETE_UNINHERITED("batch", "first_tick >= until")
        DELETE_UNINHERITED("strip", "tick > until")
        DELETE_UNINHERITED("keyframe", "tick > until")
        DELETE_UNINHERITED("plane", "tick > until"), error) && trim_batches(db, error);
    // clang-format on
}
