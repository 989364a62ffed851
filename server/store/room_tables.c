#include "store/room_tables.h"

#include <string.h>

#include "event/json.h"
#include "sheet/spec.h"
#include "store/handout_inference.h"
#include "store/sql.h"

const char ROOM_TABLES_SCHEMA[] =
    "CREATE TABLE room (id TEXT PRIMARY KEY, code TEXT NOT NULL, created INTEGER NOT NULL,"
    "  name TEXT NOT NULL);"
    "CREATE TABLE rule (name TEXT PRIMARY KEY, value INTEGER NOT NULL);"
    "CREATE TABLE person (id INTEGER PRIMARY KEY, token_hash TEXT NOT NULL, name TEXT NOT NULL,"
    "  role TEXT NOT NULL, color INTEGER NOT NULL, group_sheet INTEGER NOT NULL,"
    "  round INTEGER NOT NULL, appointed INTEGER NOT NULL DEFAULT 0, language TEXT NOT NULL DEFAULT '');"
    "CREATE TABLE hand (who INTEGER PRIMARY KEY, person INTEGER NOT NULL, key TEXT NOT NULL,"
    "  applied INTEGER NOT NULL, stroke_sheet INTEGER NOT NULL);"
    "CREATE TABLE sheet (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, header TEXT NOT NULL,"
    "  owner INTEGER NOT NULL, for_group INTEGER NOT NULL, handout INTEGER NOT NULL DEFAULT 0,"
    "  handed_out INTEGER NOT NULL DEFAULT 0);"
    "CREATE TABLE photo (id INTEGER PRIMARY KEY CHECK (id = 1), jpeg BLOB NOT NULL);";

static const char UPGRADE_TO_2[] = "ALTER TABLE person ADD COLUMN appointed INTEGER NOT NULL DEFAULT 0";
static const char UPGRADE_TO_3[] = "ALTER TABLE sheet ADD COLUMN handout INTEGER NOT NULL DEFAULT 0;"
                                   "ALTER TABLE sheet ADD COLUMN handed_out INTEGER NOT NULL DEFAULT 0";
static const char UPGRADE_TO_4[] = "ALTER TABLE person ADD COLUMN language TEXT NOT NULL DEFAULT ''";

const char *const RULE_NAMES[RULE_COUNT + 1] = {
    [RULE_FROZEN] = "frozen",
    [RULE_WATCH_ONLY] = "watch_only",
    [RULE_PEN] = "pen",
    [RULE_LOCKED] = "locked",
    [RULE_SHARED_CONTROLS] = "shared_controls",
    [RULE_SHARED_FIX] = "shared_fix",
    [RULE_CLOSED] = "closed",
    [RULE_PROJECTED] = "projected",
    [RULE_OVERVIEW] = "overview",
    [RULE_BLANK] = "blank",
    [RULE_INVITING] = "inviting",
    [RULE_TRACING] = "tracing",
    [RULE_PICK_NAMES] = "pick_names",
    [RULE_KBIT] = "kbit",
    [RULE_PHOTO] = "photo",
    [RULE_LAYOUT] = "layout",
    [RULE_ROUND] = "round",
    [RULE_CLASS_SHEET] = "class_sheet",
    [RULE_GROUPS_AFTER] = "groups_after",
    [RULE_OWN_AFTER] = "own_after",
    [RULE_OWN_WIDTH] = "own_width",
    [RULE_OWN_HEIGHT] = "own_height",
    [RULE_OWN_PATTERN] = "own_pattern",
    [RULE_HOST_KEYS] = "host_keys",
    [RULE_PROJECTOR_KEYS] = "projector_keys",
    [RULE_HOST_KEY_CHECK] = "host_key_check",
};

const char *const ROLE_NAMES[ROLE_COUNT + 1] = {"removed", "projector", "viewer", "painter", "host"};

bool room_tables_write_room(sqlite3 *db, const struct room_record *room, struct error *error)
{
    bool written = sql_run(db, error, "REPLACE INTO room VALUES (?, ?, ?, ?)", "ttlt", room->id, room->code,
                           room->created, room->name);
    for (int rule = 0; written && rule < RULE_COUNT; rule++)
        written =
            sql_run(db, error, "REPLACE INTO rule VALUES (?, ?)", "tu", RULE_NAMES[rule], room->rules[rule]);
    return written;
}

bool room_tables_write_person(sqlite3 *db, const struct person_record *person, struct error *error)
{
    return sql_run(db, error, "REPLACE INTO person VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", "utttuuuut",
                   person->id, person->token_hash, person->name, ROLE_NAMES[person->role], person->color,
                   person->group_sheet, person->round, (uint32_t)person->appointed, person->language);
}

bool room_tables_write_hand(sqlite3 *db, const struct hand_record *hand, struct error *error)
{
    return sql_run(db, error, "REPLACE INTO hand VALUES (?, ?, ?, ?, ?)", "uutuu", hand->who, hand->person,
                   hand->key, hand->applied, hand->stroke_sheet);
}

// Not REPLACE, which would delete the row, and the sheet's history along with it.
bool room_tables_write_sheet(sqlite3 *db, const struct sheet_record *sheet, struct error *error)
{
    struct buffer header = {0};
    sheet_spec_print(&sheet->spec, &header);
    header.bytes[header.size - 1] = '\0';
    bool written = sql_run(
        db, error,
        "INSERT INTO sheet VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
        "  name = excluded.name, header = excluded.header, owner = excluded.owner,"
        "  for_group = excluded.for_group, handout = excluded.handout, handed_out = excluded.handed_out",
        "uttuuul", sheet->id, sheet->name, header.bytes, sheet->owner, (uint32_t)sheet->group, sheet->handout,
        sheet->handed_out);
    buffer_free(&header);
    return written;
}

bool room_tables_write_photo(sqlite3 *db, const struct buffer *photo, struct error *error)
{
    if (photo->size == 0)
        return sql_script(db, "DELETE FROM photo", error);
    return sql_run(db, error, "REPLACE INTO photo VALUES (1, ?)", "b", photo->bytes, photo->size);
}

// -1 if the column holds none of the names.
static int find_name(sqlite3_stmt *row, int column, const char *const *names)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    for (int i = 0; text && names[i]; i++)
        if (strcmp(text, names[i]) == 0)
            return i;
    return -1;
}

static bool read_room(sqlite3_stmt *row, void *context, struct error *error)
{
    struct room_record *room = context;
    room->created = sqlite3_column_int64(row, 2);
    return sql_copy_text(row, 0, room->id, sizeof room->id, error) &&
           sql_copy_text(row, 1, room->code, sizeof room->code, error) &&
           sql_copy_text(row, 3, room->name, sizeof room->name, error);
}

static bool read_rule(sqlite3_stmt *row, void *context, struct error *error)
{
    struct room_record *room = context;
    int rule = find_name(row, 0, RULE_NAMES);
    if (rule < 0)
        return error_set(error, "it has a rule that this inkpond does not know");
    room->rules[rule] = sql_u32(row, 1);
    return true;
}

static bool read_person(sqlite3_stmt *row, void *people, struct error *error)
{
    int role = find_name(row, 3, ROLE_NAMES);
    if (role < 0)
        return error_set(error, "it has a role that this inkpond does not know");
    struct person_record *person = buffer_extend(people, sizeof *person);
    *person = (struct person_record){
        .id = sql_u32(row, 0),
        .role = role,
        .color = sql_u32(row, 4),
        .group_sheet = sql_u32(row, 5),
        .round = sql_u32(row, 6),
        .appointed = sqlite3_column_count(row) > 7 && sql_u32(row, 7), // version 1 lacks the column
    };
    return sql_copy_text(row, 1, person->token_hash, sizeof person->token_hash, error) &&
           sql_copy_text(row, 2, person->name, sizeof person->name, error) &&
           (sqlite3_column_count(row) <= 8 || // versions 1 to 3 lack the column
            sql_copy_text(row, 8, person->language, sizeof person->language, error));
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
    *sheet = (struct sheet_record){sql_u32(row, 0), .owner = sql_u32(row, 3), .group = sql_u32(row, 4)};
    if (sqlite3_column_count(row) > 5) { // versions 1 and 2 lack these columns
        sheet->handout = sql_u32(row, 5);
        sheet->handed_out = sqlite3_column_int64(row, 6);
    }
    const char *text = (const char *)sqlite3_column_text(row, 2);
    json_t *header = json_parse_object(text ? text : "", sqlite3_column_bytes(row, 2), error);
    json_object_del(header, "inkpond");
    bool valid = header && sheet_spec_from_json(header, &sheet->spec, error) &&
                 sql_copy_text(row, 1, sheet->name, sizeof sheet->name, error);
    json_decref(header);
    return valid;
}

static bool read_photo(sqlite3_stmt *row, void *photo, struct error *error)
{
    const void *jpeg = sqlite3_column_blob(row, 0);
    if (!jpeg)
        return error_set(error, "its photo is empty");
    buffer_append(photo, jpeg, sqlite3_column_bytes(row, 0));
    return true;
}

bool room_tables_read_room(sqlite3 *db, struct room_record *room, struct error *error)
{
    *room = (struct room_record){0};
    return sql_query(db, read_room, room, error, "SELECT id, code, created, name FROM room", "") &&
           sql_query(db, read_rule, room, error, "SELECT name, value FROM rule", "") &&
           (room->id[0] || error_set(error, "it names no room"));
}

static bool read_sheets(sqlite3 *db, const struct room_record *room, struct buffer *sheets,
                        struct error *error)
{
    if (!sql_query(db, read_sheet, sheets, error, "SELECT * FROM sheet ORDER BY id", ""))
        return false;
    handouts_infer(room, (struct sheet_record *)sheets->bytes, sheets->size / sizeof(struct sheet_record));
    return true;
}

// They are stored because removing a sheet would change what is inferred.
static bool store_inferred_handouts(sqlite3 *db, struct error *error)
{
    struct room_record room;
    struct buffer list = {0};
    bool stored = room_tables_read_room(db, &room, error) && read_sheets(db, &room, &list, error);
    const struct sheet_record *sheets = (const void *)list.bytes;
    for (size_t i = 0; stored && i < list.size / sizeof *sheets; i++)
        stored = sql_run(db, error, "UPDATE sheet SET handout = ? WHERE id = ?", "uu", sheets[i].handout,
                         sheets[i].id);
    buffer_free(&list);
    return stored;
}

bool room_tables_upgrade(sqlite3 *db, int version, struct error *error)
{
    return (version >= 2 || sql_script(db, UPGRADE_TO_2, error)) &&
           (version >= 3 || (sql_script(db, UPGRADE_TO_3, error) && store_inferred_handouts(db, error))) &&
           (version >= 4 || sql_script(db, UPGRADE_TO_4, error));
}

bool room_tables_read(sqlite3 *db, struct room_contents *contents, struct error *error)
{
    *contents = (struct room_contents){0};
    int64_t last_sheet_id = 0;
    bool read =
        room_tables_read_room(db, &contents->room, error) &&
        sql_query(db, read_person, &contents->people, error, "SELECT * FROM person ORDER BY id", "") &&
        sql_query(db, read_hand, &contents->hands, error,
                  "SELECT who, person, key, applied, stroke_sheet FROM hand ORDER BY who", "") &&
        read_sheets(db, &contents->room, &contents->sheets, error) &&
        sql_query(db, read_photo, &contents->photo, error, "SELECT jpeg FROM photo", "") &&
        sql_integer(db, "SELECT seq FROM sqlite_sequence WHERE name = 'sheet'", &last_sheet_id, error);
    contents->last_sheet_id = (uint32_t)last_sheet_id;
    return read && (contents->sheets.size > 0 || error_set(error, "it has no sheets"));
}

void room_contents_free(struct room_contents *contents)
{
    buffer_free(&contents->people);
    buffer_free(&contents->hands);
    buffer_free(&contents->sheets);
    buffer_free(&contents->photo);
}
