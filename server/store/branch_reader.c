#include "store/branch_reader.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "store/compress.h"
#include "store/sql.h"

static const char SELECT_SPANS[] =
    SQL_WITH_ANCESTRY "SELECT id, until, cause = 'upload' AND parent IS NULL FROM ancestry";

static bool read_span(sqlite3_stmt *row, void *context, struct error *error)
{
    (void)error;
    struct branch_reader *reader = context;
    reader->spans = memory_resize(reader->spans, (reader->count + 1) * sizeof *reader->spans);
    reader->spans[reader->count++] = (struct branch_span){sql_u32(row, 0), sql_u32(row, 1)};
    if (sql_u32(row, 2))
        reader->imported_until = sql_u32(row, 1);
    return true;
}

bool branch_reader_open(struct branch_reader *reader, struct room_file *file, uint32_t branch,
                        struct error *error)
{
    *reader = (struct branch_reader){.file = file};
    return sql_query(sql_of(file), read_span, reader, error, SELECT_SPANS, "u", branch) &&
           sql_query(sql_of(file), sql_take_u32, &reader->sheet, error,
                     "SELECT sheet FROM branch WHERE id = ?", "u", branch);
}

bool branch_reader_open_sheet(struct branch_reader *reader, struct room_file *file, uint32_t sheet,
                              struct error *error)
{
    *reader = (struct branch_reader){0};
    uint32_t branch = 0;
    return sql_query(sql_of(file), sql_take_u32, &branch, error, "SELECT max(id) FROM branch WHERE sheet = ?",
                     "u", sheet) &&
           branch_reader_open(reader, file, branch, error);
}

void branch_reader_close(struct branch_reader *reader)
{
    free(reader->spans);
    *reader = (struct branch_reader){0};
}

static bool read_version(sqlite3_stmt *row, void *versions, struct error *error)
{
    struct branch_record *branch = buffer_extend(versions, sizeof *branch);
    *branch = (struct branch_record){.id = sql_u32(row, 0),
                                     .sheet = sql_u32(row, 1),
                                     .parent = sql_u32(row, 2),
                                     .fork = sql_u32(row, 3),
                                     .person = sql_u32(row, 4),
                                     .left_at = sql_u32(row, 5)};
    return sql_copy_text(row, 6, branch->cause, sizeof branch->cause, error);
}

bool branch_reader_read_versions(struct room_file *file, uint32_t sheet, struct buffer *versions,
                                 struct error *error)
{
    return sql_query(
        sql_of(file), read_version, versions, error,
        "SELECT id, sheet, parent, fork, person, left_at, cause FROM branch WHERE sheet = ? ORDER BY id", "u",
        sheet);
}

bool branch_reader_read_end(const struct branch_reader *reader, uint32_t *tick, struct error *error)
{
    *tick = 0;
    return sql_query(sql_of(reader->file), sql_take_u32, tick, error,
                     "SELECT max(tick) FROM (SELECT fork AS tick FROM branch WHERE id = ?1"
                     " UNION ALL SELECT max(last_tick) + 1 FROM batch WHERE branch = ?1"
                     " UNION ALL SELECT max(tick) FROM keyframe WHERE branch = ?1"
                     " UNION ALL SELECT max(tick) FROM strip WHERE branch = ?1)",
                     "u", branch_reader_branch(reader));
}

// ---- Keyframes

static bool read_keyframe_id(sqlite3_stmt *row, void *keyframe, struct error *error)
{
    (void)error;
    *(struct keyframe_id *)keyframe = (struct keyframe_id){sql_u32(row, 0), sql_u32(row, 1)};
    return true;
}

bool branch_reader_find_keyframe(const struct branch_reader *reader, uint32_t tick,
                                 struct keyframe_id *keyframe, struct error *error)
{
    *keyframe = (struct keyframe_id){0};
    for (int i = 0; i < reader->count && !keyframe->branch; i++)
        if (!sql_query(sql_of(reader->file), read_keyframe_id, keyframe, error,
                       "SELECT branch, tick FROM keyframe WHERE branch = ? AND tick <= min(?, ?)"
                       " ORDER BY tick DESC LIMIT 1",
                       "uuu", reader->spans[i].branch, reader->spans[i].until, tick))
            return false;
    return true;
}

struct stored_plane {
    struct snapshot_plane plane;
    struct buffer compressed;
    size_t size; // that `compressed` should reach
    bool found;
};

static bool read_piece(sqlite3_stmt *row, void *context, struct error *error)
{
    struct stored_plane *stored = context;
    struct buffer chunk = sql_blob(row, 2);
    if (chunk.size > 0)
        buffer_append(&stored->compressed, chunk.bytes, chunk.size);
    stored->size = sqlite3_column_int64(row, 1);
    stored->found = true;
    return sql_copy_text(row, 0, stored->plane.name, sizeof stored->plane.name, error);
}

static bool add_plane(const struct stored_plane *stored, struct snapshot *snapshot, struct error *error)
{
    if (snapshot->plane_count == SNAPSHOT_MAX_PLANES || stored->compressed.size != stored->size)
        return error_set(error, "the plane \"%s\" is damaged", stored->plane.name);
    struct snapshot_plane *plane = &snapshot->planes[snapshot->plane_count++];
    *plane = stored->plane;
    return decompress_plane(stored->compressed.bytes, stored->compressed.size, plane, error);
}

bool branch_reader_read_plane(const struct branch_reader *reader, struct keyframe_id keyframe,
                              struct snapshot *snapshot, bool *whole, struct error *error)
{
    struct stored_plane stored = {0};
    snapshot->tick = keyframe.tick;
    bool read = sql_query(sql_of(reader->file), read_piece, &stored, error,
                          "SELECT name, size, bytes FROM plane LEFT JOIN piece ON plane = plane.id"
                          " LEFT JOIN chunk ON chunk.id = chunk"
                          " WHERE branch = ? AND tick = ? AND position = ? ORDER BY offset",
                          "uuu", keyframe.branch, keyframe.tick, (uint32_t)snapshot->plane_count) &&
                (!stored.found || add_plane(&stored, snapshot, error));
    *whole = !stored.found;
    buffer_free(&stored.compressed);
    return read;
}

// ---- The track

struct strip_visit {
    branch_reader_strip_fn *visit;
    void *context;
    bool enough;
};

static bool read_strip(sqlite3_stmt *row, void *context, struct error *error)
{
    struct strip_visit *visit = context;
    struct strip_record strip = {sql_u32(row, 0), sql_u32(row, 1), sql_blob(row, 2), sql_blob(row, 3)};
    return visit->visit(&strip, visit->context, &visit->enough, error) && !visit->enough;
}

bool branch_reader_read_strips(const struct branch_reader *reader, uint32_t first, uint32_t last,
                               branch_reader_strip_fn *visit, void *context, struct error *error)
{
    struct strip_visit state = {visit, context, false};
    for (int i = 0; i < reader->count; i++)
        if (!sql_query(sql_of(reader->file), read_strip, &state, error,
                       "SELECT branch, tick, tiles, image FROM strip"
                       " WHERE branch = ? AND tick BETWEEN ? AND min(?, ?) ORDER BY tick DESC, id DESC",
                       "uuuu", reader->spans[i].branch, first, last, reader->spans[i].until))
            return state.enough;
    return true;
}

bool branch_reader_find_strip(const struct branch_reader *reader, uint32_t from, uint32_t *tick,
                              struct error *error)
{
    *tick = LAST_TICK;
    for (int i = reader->count - 1; i >= 0 && *tick == LAST_TICK; i--)
        if (!sql_query(
                sql_of(reader->file), sql_take_u32, tick, error,
                "SELECT tick FROM strip WHERE branch = ? AND tick BETWEEN ? AND ? ORDER BY tick LIMIT 1",
                "uuu", reader->spans[i].branch, from, reader->spans[i].until))
            return false;
    return true;
}
