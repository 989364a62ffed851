#include "store/sql.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool sql_query(sqlite3 *db, sql_row_fn *visit, void *context, struct error *error, const char *sql,
               const char *types, ...)
{
    sqlite3_stmt *statement;
    int status = sqlite3_prepare_v2(db, sql, -1, &statement, NULL);
    va_list values;
    va_start(values, types);
    for (int i = 1; status == SQLITE_OK && types[i - 1]; i++) {
        if (types[i - 1] == 'b') {
            const void *bytes = va_arg(values, const void *);
            status = sqlite3_bind_blob64(statement, i, bytes, va_arg(values, size_t), SQLITE_STATIC);
        } else if (types[i - 1] == 't') {
            status = sqlite3_bind_text(statement, i, va_arg(values, const char *), -1, SQLITE_STATIC);
        } else if (types[i - 1] == 'l') {
            status = sqlite3_bind_int64(statement, i, va_arg(values, int64_t));
        } else {
            uint32_t value = va_arg(values, uint32_t);
            status = sqlite3_bind_int64(statement, i, value);
        }
    }
    va_end(values);

    if (status == SQLITE_OK)
        while ((status = sqlite3_step(statement)) == SQLITE_ROW &&
               (!visit || visit(statement, context, error)))
            ;
    if (status != SQLITE_DONE && status != SQLITE_ROW)
        error_set(error, "%s", sqlite3_errmsg(db));
    sqlite3_finalize(statement);
    return status == SQLITE_DONE;
}

bool sql_script(sqlite3 *db, const char *sql, struct error *error)
{
    return sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK || error_set(error, "%s", sqlite3_errmsg(db));
}

bool sql_take_integer(sqlite3_stmt *row, void *result, struct error *error)
{
    (void)error;
    *(int64_t *)result = sqlite3_column_int64(row, 0);
    return true;
}

bool sql_integer(sqlite3 *db, const char *sql, int64_t *result, struct error *error)
{
    return sql_query(db, sql_take_integer, result, error, sql, "");
}

bool sql_take_u32(sqlite3_stmt *row, void *result, struct error *error)
{
    (void)error;
    *(uint32_t *)result = sql_u32(row, 0);
    return true;
}

struct buffer sql_blob(sqlite3_stmt *row, int column)
{
    uint8_t *bytes = (uint8_t *)sqlite3_column_blob(row, column); // first, or the size may be of another form
    return (struct buffer){bytes, sqlite3_column_bytes(row, column), 0};
}

bool sql_copy_text(sqlite3_stmt *row, int column, char *text, size_t size, struct error *error)
{
    json_t *checked = json_string((const char *)sqlite3_column_text(row, column));
    bool valid = checked && json_string_length(checked) < size;
    if (valid)
        snprintf(text, size, "%s", json_string_value(checked));
    json_decref(checked);
    return valid || error_set(error, "a \"%s\" is damaged", sqlite3_column_name(row, column));
}
