#include "store/room_file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "event/json.h"
#include "sheet/spec.h"
#include "store/pack.h"
#include "store/sql.h"

enum { APPLICATION_ID = 0x696e6b70 }; // "inkp"
enum { BUSY_TIMEOUT_MS = 2000 };      // someone may be taking a backup

static const char SCHEMA[] =
    "PRAGMA application_id = 0x696e6b70;"
    "PRAGMA user_version = 1;"
    "BEGIN;"
    "CREATE TABLE room (id TEXT NOT NULL, code TEXT NOT NULL, created INTEGER NOT NULL);"
    "CREATE TABLE person (id INTEGER PRIMARY KEY, token_hash TEXT NOT NULL, name TEXT NOT NULL,"
    "  role TEXT NOT NULL);"
    "CREATE TABLE hand (who INTEGER PRIMARY KEY, person INTEGER NOT NULL, key TEXT NOT NULL,"
    "  applied INTEGER NOT NULL, stroke_sheet INTEGER NOT NULL);"
    "CREATE TABLE sheet (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, header TEXT NOT NULL);"
    "CREATE TABLE batch (id INTEGER PRIMARY KEY, sheet INTEGER NOT NULL REFERENCES sheet ON DELETE CASCADE,"
    "  first_tick INTEGER NOT NULL, last_tick INTEGER NOT NULL, lines BLOB NOT NULL);"
    "CREATE INDEX batch_by_tick ON batch (sheet, first_tick);"
    "CREATE TABLE plane (sheet INTEGER NOT NULL REFERENCES sheet ON DELETE CASCADE, tick INTEGER NOT NULL,"
    "  position INTEGER NOT NULL, name TEXT NOT NULL, bytes BLOB NOT NULL,"
    "  PRIMARY KEY (sheet, tick, position));"
    "COMMIT;";

// With a write-ahead log, a kill or a power cut can lose the last commits but never damages the file.
static const char SETTINGS[] =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
    "PRAGMA journal_size_limit = 4194304;";

struct room_file {
    sqlite3 *db;
};

static bool write_sheet(sqlite3 *db, const struct sheet_record *sheet, struct error *error)
{
    struct buffer header = {0};
    sheet_spec_print(&sheet->spec, &header);
    header.bytes[header.size - 1] = '\0';
    bool written = sql_run(
        db, error, "INSERT INTO sheet VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name",
        "utt", sheet->id, sheet->name, header.bytes);
    buffer_free(&header);
    return written;
}

static bool write_batch(sqlite3 *db, const struct batch_record *batch, struct error *error)
{
    struct buffer packed = {0};
    pack(batch->lines.bytes, batch->lines.size, &packed);
    bool written = sql_run(db, error, "INSERT INTO batch VALUES (NULL, ?, ?, ?, ?)", "uuub", batch->sheet,
                           batch->first_tick, batch->last_tick, packed.bytes, packed.size);
    buffer_free(&packed);
    return written;
}

// The sheet may have been removed while its checkpoint was being packed.
static bool write_checkpoint(sqlite3 *db, const struct checkpoint_record *checkpoint, struct error *error)
{
    const struct snapshot *packed = checkpoint->packed;
    bool written = sql_run(db, error, "DELETE FROM plane WHERE sheet = ?", "u", checkpoint->sheet);
    for (int i = 0; written && i < packed->plane_count; i++)
        written = sql_run(db, error, "INSERT INTO plane SELECT id, ?, ?, ?, ? FROM sheet WHERE id = ?",
                          "uutbu", packed->tick, (uint32_t)i, packed->planes[i].name, packed->planes[i].bytes,
                          packed->planes[i].size, checkpoint->sheet);
    return written;
}

static bool write_change(sqlite3 *db, const struct change *change, struct error *error)
{
    const struct person_record *person = &change->person;
    const struct hand_record *hand = &change->hand;
    switch (change->verb) {
    case SAVE_PERSON:
        return sql_run(db, error, "REPLACE INTO person VALUES (?, ?, ?, ?)", "uttt", person->id,
                       person->token_hash, person->name, role_name(person->role));
    case SAVE_HAND:
        return sql_run(db, error, "REPLACE INTO hand VALUES (?, ?, ?, ?, ?)", "uutuu", hand->who,
                       hand->person, hand->key, hand->applied, hand->stroke_sheet);
    case SAVE_SHEET:
        return write_sheet(db, &change->sheet, error);
    case REMOVE_SHEET:
        return sql_run(db, error, "DELETE FROM sheet WHERE id = ?", "u", change->sheet.id);
    case SAVE_BATCH:
        return write_batch(db, &change->batch, error);
    default:
        return write_checkpoint(db, &change->checkpoint, error);
    }
}

bool room_file_write(struct room_file *file, const struct change *changes, size_t count, struct error *error)
{
    bool written = sql_script(file->db, "BEGIN IMMEDIATE", error);
    for (size_t i = 0; written && i < count; i++)
        written = write_change(file->db, &changes[i], error);
    if (written && sql_script(file->db, "COMMIT", error))
        return true;
    sql_script(file->db, "ROLLBACK", &(struct error){0}); // fails only if SQLite has already rolled back
    return false;
}

static bool open_database(const char *path, int flags, sqlite3 **db, struct error *error)
{
    return sqlite3_open_v2(path, db, SQLITE_OPEN_READWRITE | flags, NULL) == SQLITE_OK ||
           error_set(error, "%s", sqlite3_errmsg(*db));
}

bool room_file_create(const char *path, const struct room_record *room, const struct sheet_record *sheet,
                      struct error *error)
{
    char draft[PATH_MAX];
    snprintf(draft, sizeof draft, "%s.new", path);
    sqlite3 *db;
    bool made =
        open_database(draft, SQLITE_OPEN_CREATE, &db, error) && sql_script(db, SCHEMA, error) &&
        sql_run(db, error, "INSERT INTO room VALUES (?, ?, ?)", "ttl", room->id, room->code, room->created) &&
        write_sheet(db, sheet, error);
    sqlite3_close(db);
    if (made && rename(draft, path) != 0)
        made = error_set(error, "%s", strerror(errno));
    if (!made)
        unlink(draft);
    return made;
}

static bool check_version(sqlite3 *db, struct error *error)
{
    int64_t application = 0, version = 0;
    if (!sql_integer(db, "PRAGMA application_id", &application, error) ||
        !sql_integer(db, "PRAGMA user_version", &version, error))
        return false;
    if (application != APPLICATION_ID)
        return error_set(error, "it is not an inkpond room");
    return version <= ROOM_FILE_VERSION ||
           error_set(error, "it is room version %d, and this inkpond reads up to version %d", (int)version,
                     ROOM_FILE_VERSION);
}

struct room_file *room_file_open(const char *path, struct error *error)
{
    struct room_file *file = memory_new(1, sizeof *file);
    if (open_database(path, 0, &file->db, error) &&
        sqlite3_busy_timeout(file->db, BUSY_TIMEOUT_MS) == SQLITE_OK && check_version(file->db, error) &&
        sql_script(file->db, SETTINGS, error))
        return file;
    room_file_close(file);
    return NULL;
}

void room_file_close(struct room_file *file)
{
    sqlite3_close(file->db);
    free(file);
}

static bool read_room(sqlite3_stmt *row, void *context, struct error *error)
{
    struct room_record *room = context;
    room->created = sqlite3_column_int64(row, 2);
    return sql_copy_text(row, 0, room->id, sizeof room->id, error) &&
           sql_copy_text(row, 1, room->code, sizeof room->code, error);
}

static bool read_person(sqlite3_stmt *row, void *people, struct error *error)
{
    struct person_record *person = buffer_extend(people, sizeof *person);
    *person =
        (struct person_record){.id = sql_u32(row, 0), .role = sql_u32(row, 3) ? ROLE_HOST : ROLE_PAINTER};
    return sql_copy_text(row, 1, person->token_hash, sizeof person->token_hash, error) &&
           sql_copy_text(row, 2, person->name, sizeof person->name, error);
}

static bool read_hand(sqlite3_stmt *row, void *hands, struct error *error)
{
    struct hand_record *hand = buffer_extend(hands, sizeof *hand);
    *hand = (struct hand_record){sql_u32(row, 0), sql_u32(row, 1), "", sql_u32(row, 3), sql_u32(row, 4)};
    return sql_copy_text(row, 2, hand->key, sizeof hand->key, error);
}

static bool read_sheet(sqlite3_stmt *row, void *sheets, struct error *error)
{
    struct sheet_record *sheet = buffer_extend(sheets, sizeof *sheet);
    sheet->id = sql_u32(row, 0);
    const char *text = (const char *)sqlite3_column_text(row, 2);
    json_t *header = json_parse_object(text ? text : "", sqlite3_column_bytes(row, 2), error);
    json_object_del(header, "inkpond");
    bool valid = header && sheet_spec_from_json(header, &sheet->spec, error) &&
                 sql_copy_text(row, 1, sheet->name, sizeof sheet->name, error);
    json_decref(header);
    return valid;
}

bool room_file_read_contents(struct room_file *file, struct room_contents *contents, struct error *error)
{
    *contents = (struct room_contents){0};
    int64_t last_sheet_id = 0;
    bool read =
        sql_query(file->db, read_room, &contents->room, error, "SELECT id, code, created FROM room", "") &&
        sql_query(file->db, read_person, &contents->people, error,
                  "SELECT id, token_hash, name, role = 'host' FROM person ORDER BY id", "") &&
        sql_query(file->db, read_hand, &contents->hands, error,
                  "SELECT who, person, key, applied, stroke_sheet FROM hand ORDER BY who", "") &&
        sql_query(file->db, read_sheet, &contents->sheets, error,
                  "SELECT id, name, header FROM sheet ORDER BY id", "") &&
        sql_integer(file->db, "SELECT seq FROM sqlite_sequence WHERE name = 'sheet'", &last_sheet_id, error);
    contents->last_sheet_id = (uint32_t)last_sheet_id;
    return read &&
           ((contents->room.id[0] && contents->sheets.size > 0) || error_set(error, "it has no sheets"));
}

void room_contents_free(struct room_contents *contents)
{
    buffer_free(&contents->people);
    buffer_free(&contents->hands);
    buffer_free(&contents->sheets);
}

static bool unpack_column(sqlite3_stmt *row, void *bytes, struct error *error)
{
    const void *packed = sqlite3_column_blob(row, 0);
    return unpack(packed, sqlite3_column_bytes(row, 0), bytes, error);
}

static bool read_plane(sqlite3_stmt *row, void *context, struct error *error)
{
    struct snapshot *snapshot = context;
    if (snapshot->plane_count == SNAPSHOT_MAX_PLANES)
        return error_set(error, "a checkpoint has too many planes");
    struct snapshot_plane *plane = &snapshot->planes[snapshot->plane_count++];
    struct buffer bytes = {0};
    bool valid = unpack_column(row, &bytes, error);
    *plane = (struct snapshot_plane){.bytes = bytes.bytes, .size = bytes.size};
    snapshot->tick = sql_u32(row, 2);
    return valid && sql_copy_text(row, 1, plane->name, sizeof plane->name, error);
}

bool room_file_read_checkpoint(struct room_file *file, uint32_t sheet, struct snapshot *snapshot,
                               struct error *error)
{
    *snapshot = (struct snapshot){0};
    return sql_query(file->db, read_plane, snapshot, error,
                     "SELECT bytes, name, tick FROM plane WHERE sheet = ? ORDER BY position", "u", sheet);
}

bool room_file_read_events(struct room_file *file, uint32_t sheet, int64_t from, int64_t until,
                           struct buffer *lines, struct error *error)
{
    return sql_query(file->db, unpack_column, lines, error,
                     "SELECT lines FROM batch WHERE sheet = ? AND first_tick >= ? AND first_tick < ?"
                     " ORDER BY first_tick, id",
                     "ull", sheet, from, until);
}
