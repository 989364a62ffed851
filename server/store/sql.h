// Prepares, binds and runs an SQLite statement in one call. Private to the store.
//
// `types` has a letter for each value: u for uint32_t, l for int64_t, t for text, and b for a blob, which
// takes a pointer and a size_t.
#pragma once

#include <sqlite3.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

// Starts a query with the table `ancestry`: branch ?1 and its ancestors, newest first, each with the tick
// `until` which it is inherited. A parent must be older than its child, so that even a damaged file has no
// cycle.
#define SQL_WITH_ANCESTRY                                                                    \
    "WITH RECURSIVE ancestry (id, parent, fork, cause, until) AS ("                          \
    "  SELECT id, parent, fork, cause, 0xffffffff FROM branch WHERE id = ?1"                 \
    "  UNION ALL SELECT b.id, b.parent, b.fork, b.cause, min(ancestry.until, ancestry.fork)" \
    "  FROM ancestry JOIN branch b ON b.id = ancestry.parent AND b.id < ancestry.id)"

struct room_file;

sqlite3 *sql_of(const struct room_file *file);

// Is called for each row. Returning false ends the statement, as a failure.
typedef bool sql_row_fn(sqlite3_stmt *row, void *context, struct error *error);

bool sql_query(sqlite3 *db, sql_row_fn *visit, void *context, struct error *error, const char *sql,
               const char *types, ...);
#define sql_run(db, error, ...) sql_query(db, NULL, NULL, error, __VA_ARGS__)
// Several statements, with no values.
bool sql_script(sqlite3 *db, const char *sql, struct error *error);
// The first column of the first row. `result` is left alone if there is none.
bool sql_integer(sqlite3 *db, const char *sql, int64_t *result, struct error *error);
// Row functions that store the first column, in an int64_t and in a uint32_t.
sql_row_fn sql_take_integer, sql_take_u32;

// A view of a column, which holds until the next row.
struct buffer sql_blob(sqlite3_stmt *row, int column);
// Copies a column that must be UTF-8 and fit.
bool sql_copy_text(sqlite3_stmt *row, int column, char *text, size_t size, struct error *error);
static inline uint32_t sql_u32(sqlite3_stmt *row, int column)
{
    return (uint32_t)sqlite3_column_int64(row, column);
}
