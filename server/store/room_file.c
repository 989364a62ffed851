#include "store/room_file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/sentence.h"
#include "store/branch_tables.h"
#include "store/purge.h"

enum { APPLICATION_ID = 0x696e6b70 }; // "inkp"
enum { BUSY_TIMEOUT_MS = 2000 };      // someone may be taking a backup

#define SET_VERSION "PRAGMA user_version = 4;"
static const char HEADER[] = "BEGIN; PRAGMA application_id = 0x696e6b70;" SET_VERSION;

// With a write-ahead log, a kill or a power cut can lose the last commits but never damages the file.
// Some builds overwrite what is deleted, which would double the cost of every keyframe: see purge.h.
static const char SETTINGS[] =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
    "PRAGMA journal_size_limit = 4194304; PRAGMA secure_delete = FAST;";

struct room_file {
    sqlite3 *db;
    char *path;
    uint32_t last_branch;
};

static bool write_change(sqlite3 *db, const struct change *change, struct error *error)
{
    switch (change->type) {
    case SAVE_ROOM:
        return room_tables_write_room(db, &change->room, error);
    case SAVE_PHOTO:
        return purge_request_for_photo(db, error) && room_tables_write_photo(db, &change->photo, error);
    case SAVE_PERSON:
        return room_tables_write_person(db, &change->person, error);
    case SAVE_HAND:
        return room_tables_write_hand(db, &change->hand, error);
    case SAVE_SHEET:
        return room_tables_write_sheet(db, &change->sheet, error);
    case REMOVE_SHEET:
        return sql_run(db, error, "DELETE FROM sheet WHERE id = ?", "u", change->sheet.id);
    case SAVE_BRANCH:
        return branch_tables_write_branch(db, &change->branch, error);
    case DROP_DRAFT:
        return branch_tables_drop_drafts(db, change->branch.id, error);
    case SAVE_BATCH:
        return branch_tables_write_batch(db, &change->batch, error);
    case SAVE_STRIP:
        return branch_tables_write_strip(db, &change->strip, error);
    case SAVE_PLANE:
        return branch_tables_write_plane(db, &change->plane, error);
    default:
        return branch_tables_write_keyframe(db, &change->keyframe, error);
    }
}

static bool upgrade(sqlite3 *db, struct error *error)
{
    int64_t version = 0;
    return sql_integer(db, "PRAGMA user_version", &version, error) &&
           (version == ROOM_FILE_VERSION ||
            (room_tables_upgrade(db, (int)version, error) && sql_script(db, SET_VERSION, error)));
}

bool room_file_write(struct room_file *file, const struct change *changes, size_t count, struct error *error)
{
    bool written = sql_script(file->db, "BEGIN IMMEDIATE", error) && upgrade(file->db, error);
    bool removed = false;
    for (size_t i = 0; written && i < count; i++) {
        written = write_change(file->db, &changes[i], error);
        removed |= changes[i].type == REMOVE_SHEET;
    }
    if (written && removed) // once for all the sheets, since it goes through every branch
        written = branch_tables_delete_unused(file->db, error) && purge_request(file->db, error);
    if (written && sql_script(file->db, "COMMIT", error))
        return true;
    sql_script(file->db, "ROLLBACK", &(struct error){0}); // fails only if SQLite has already rolled back
    return false;
}

static bool open_database(const char *path, int flags, const char *vfs, sqlite3 **db, struct error *error)
{
    return sqlite3_open_v2(path, db, flags, vfs) == SQLITE_OK || error_set(error, "%s", sqlite3_errmsg(*db));
}

bool room_file_create(const char *path, const struct room_record *room, const struct sheet_record *sheet,
                      struct error *error)
{
    char temporary[PATH_MAX];
    snprintf(temporary, sizeof temporary, "%s.new", path);
    sqlite3 *db;
    bool made = open_database(temporary, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, NULL, &db, error) &&
                sql_script(db, HEADER, error) && sql_script(db, ROOM_TABLES_SCHEMA, error) &&
                sql_script(db, BRANCH_SCHEMA, error) && room_tables_write_room(db, room, error) &&
                room_tables_write_sheet(db, sheet, error) &&
                sql_script(db, "COMMIT; PRAGMA journal_mode = WAL", error);
    sqlite3_close(db);
    if (made && rename(temporary, path) != 0)
        made = error_set(error, "%s", strerror(errno));
    if (!made)
        unlink(temporary);
    return made;
}

static bool check_version(sqlite3 *db, struct error *error)
{
    int64_t application = 0, version = 0;
    if (!sql_integer(db, "PRAGMA application_id", &application, error) ||
        !sql_integer(db, "PRAGMA user_version", &version, error))
        return false;
    if (application != APPLICATION_ID)
        return error_set_code(error, NOT_A_ROOM_FILE);
    return version <= ROOM_FILE_VERSION ||
           error_set_code(error, ROOM_FILE_TOO_NEW, (int)version, ROOM_FILE_VERSION);
}

static struct room_file *open_file(const char *path, const char *sqlite_name, int flags, const char *vfs,
                                   const char *settings, struct error *error)
{
    struct room_file *file = memory_new(1, sizeof *file);
    file->path = memory_copy_text(path);
    if (open_database(sqlite_name, flags, vfs, &file->db, error) &&
        sqlite3_busy_timeout(file->db, BUSY_TIMEOUT_MS) == SQLITE_OK && check_version(file->db, error) &&
        sql_query(file->db, sql_take_u32, &file->last_branch, error,
                  "SELECT seq FROM sqlite_sequence WHERE name = 'branch'", "") &&
        sql_script(file->db, settings, error))
        return file;
    room_file_close(file);
    return NULL;
}

// SQLite keeps the index of its write-ahead log in a file, for which a full disk has no room. "unix-excl"
// keeps it in memory, where our own readers share it, but shuts out other programs until the room closes.
struct room_file *room_file_open(const char *path, struct error *error)
{
    struct room_file *file = open_file(path, path, SQLITE_OPEN_READWRITE, NULL, SETTINGS, error);
    return file ? file : open_file(path, path, SQLITE_OPEN_READWRITE, "unix-excl", SETTINGS, error);
}

struct room_file *room_file_open_reader(const char *path, struct error *error)
{
    return open_file(path, path, SQLITE_OPEN_READONLY, NULL, "", error);
}

// A reader must make two files beside the room's, and only one that could write removes them again. If it
// cannot make them, and no write-ahead log holds anything, the room's file is whole by itself.
struct room_file *room_file_open_for_inspection(const char *path, struct error *error)
{
    struct room_file *file =
        open_file(path, path, SQLITE_OPEN_READWRITE, NULL, "PRAGMA query_only = ON", error);
    char log[PATH_MAX];
    snprintf(log, sizeof log, "%s-wal", path);
    struct stat status;
    if (file || (stat(log, &status) == 0 && status.st_size > 0))
        return file;
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendall(text, "file:");
    for (const char *c = path; *c; c++)
        sqlite3_str_appendf(text, "%%%02x", (unsigned char)*c);
    sqlite3_str_appendall(text, "?immutable=1");
    char *uri = sqlite3_str_finish(text);
    if (uri)
        file = open_file(path, uri, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL, "", error);
    sqlite3_free(uri);
    return file;
}

void room_file_close(struct room_file *file)
{
    if (!file)
        return;
    sqlite3_close(file->db);
    free(file->path);
    free(file);
}

sqlite3 *sql_of(const struct room_file *file)
{
    return file->db;
}

const char *room_file_path(const struct room_file *file)
{
    return file->path;
}

uint32_t room_file_last_branch(const struct room_file *file)
{
    return file->last_branch;
}

bool room_file_read_room(struct room_file *file, struct room_record *room, struct error *error)
{
    return room_tables_read_room(file->db, room, error);
}

bool room_file_read_contents(struct room_file *file, struct room_contents *contents, struct error *error)
{
    return room_tables_read(file->db, contents, error);
}

bool room_file_measure(struct room_file *file, int64_t *bytes, struct error *error)
{
    return sql_integer(file->db,
                       "SELECT (page_count - freelist_count) * page_size"
                       " FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
                       bytes, error);
}
