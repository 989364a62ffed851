#include "store/past.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "store/pack.h"
#include "store/sql.h"

static const char LINEAGE[] = SQL_WITH_LINE "SELECT id, until, cause = 'upload' AND parent IS NULL FROM line";

static bool read_stretch(sqlite3_stmt *row, void *context, struct error *error)
{
    (void)error;
    struct past *past = context;
    past->stretches = memory_resize(past->stretches, (past->count + 1) * sizeof *past->stretches);
    past->stretches[past->count++] = (struct past_stretch){sql_u32(row, 0), sql_u32(row, 1)};
    if (sql_u32(row, 2))
        past->imported_until = sql_u32(row, 1);
    return true;
}

bool past_open(struct past *past, struct room_file *file, uint32_t branch, struct error *error)
{
    *past = (struct past){.file = file};
    return sql_query(sql_of(file), read_stretch, past, error, LINEAGE, "u", branch);
}

bool past_open_sheet(struct past *past, struct room_file *file, uint32_t sheet, struct error *error)
{
    *past = (struct past){0};
    uint32_t branch = 0;
    return sql_query(sql_of(file), sql_take_u32, &branch, error, "SELECT max(id) FROM branch WHERE sheet = ?",
                     "u", sheet) &&
           past_open(past, file, branch, error);
}

void past_close(struct past *past)
{
    free(past->stretches);
    *past = (struct past){0};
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

bool past_read_versions(struct room_file *file, uint32_t sheet, struct buffer *versions, struct error *error)
{
    return sql_query(
        sql_of(file), read_version, versions, error,
        "SELECT id, sheet, parent, fork, person, left_at, cause FROM branch WHERE sheet = ? ORDER BY id", "u",
        sheet);
}

bool past_read_end(const struct past *past, uint32_t *tick, struct error *error)
{
    *tick = 0;
    return sql_query(sql_of(past->file), sql_take_u32, tick, error,
                     "SELECT max(tick) FROM (SELECT fork AS tick FROM branch WHERE id = ?1"
                     " UNION ALL SELECT max(last_tick) + 1 FROM batch WHERE branch = ?1"
                     " UNION ALL SELECT max(tick) FROM keyframe WHERE branch = ?1"
                     " UNION ALL SELECT max(tick) FROM strip WHERE branch = ?1)",
                     "u", past_branch(past));
}

// ---- Keyframes

static bool read_place(sqlite3_stmt *row, void *place, struct error *error)
{
    (void)error;
    *(struct keyframe_place *)place = (struct keyframe_place){sql_u32(row, 0), sql_u32(row, 1)};
    return true;
}

bool past_find_keyframe(const struct past *past, uint32_t tick, struct keyframe_place *place,
                        struct error *error)
{
    *place = (struct keyframe_place){0};
    for (int i = 0; i < past->count && !place->branch; i++)
        if (!sql_query(sql_of(past->file), read_place, place, error,
                       "SELECT branch, tick FROM keyframe WHERE branch = ? AND tick <= min(?, ?)"
                       " ORDER BY tick DESC LIMIT 1",
                       "uuu", past->stretches[i].branch, past->stretches[i].until, tick))
            return false;
    return true;
}

struct stored_plane {
    struct snapshot_plane plane;
    struct buffer packed;
    size_t size; // that `packed` should reach
    bool found;
};

static bool read_piece(sqlite3_stmt *row, void *context, struct error *error)
{
    struct stored_plane *stored = context;
    struct buffer chunk = sql_blob(row, 2);
    if (chunk.size > 0)
        buffer_append(&stored->packed, chunk.bytes, chunk.size);
    stored->size = sqlite3_column_int64(row, 1);
    stored->found = true;
    return sql_copy_text(row, 0, stored->plane.name, sizeof stored->plane.name, error);
}

static bool add_plane(const struct stored_plane *stored, struct snapshot *snapshot, struct error *error)
{
    if (snapshot->plane_count == SNAPSHOT_MAX_PLANES || stored->packed.size != stored->size)
        return error_set(error, "the plane \"%s\" is damaged", stored->plane.name);
    struct snapshot_plane *plane = &snapshot->planes[snapshot->plane_count++];
    *plane = stored->plane;
    return unpack_plane(stored->packed.bytes, stored->packed.size, plane, error);
}

bool past_read_plane(const struct past *past, struct keyframe_place place, struct snapshot *snapshot,
                     bool *whole, struct error *error)
{
    struct stored_plane stored = {0};
    snapshot->tick = place.tick;
    bool read = sql_query(sql_of(past->file), read_piece, &stored, error,
                          "SELECT name, size, bytes FROM plane LEFT JOIN piece ON plane = plane.id"
                          " LEFT JOIN chunk ON chunk.id = chunk"
                          " WHERE branch = ? AND tick = ? AND position = ? ORDER BY offset",
                          "uuu", place.branch, place.tick, (uint32_t)snapshot->plane_count) &&
                (!stored.found || add_plane(&stored, snapshot, error));
    *whole = !stored.found;
    buffer_free(&stored.packed);
    return read;
}

// ---- The track

struct strip_visit {
    past_strip_fn *visit;
    void *context;
    bool enough;
};

static bool read_strip(sqlite3_stmt *row, void *context, struct error *error)
{
    struct strip_visit *visit = context;
    struct strip_record strip = {sql_u32(row, 0), sql_u32(row, 1), sql_blob(row, 2), sql_blob(row, 3)};
    return visit->visit(&strip, visit->context, &visit->enough, error) && !visit->enough;
}

bool past_read_strips(const struct past *past, uint32_t first, uint32_t last, past_strip_fn *visit,
                      void *context, struct error *error)
{
    struct strip_visit state = {visit, context, false};
    for (int i = 0; i < past->count; i++)
        if (!sql_query(sql_of(past->file), read_strip, &state, error,
                       "SELECT branch, tick, tiles, image FROM strip"
                       " WHERE branch = ? AND tick BETWEEN ? AND min(?, ?) ORDER BY tick DESC, id DESC",
                       "uuuu", past->stretches[i].branch, first, last, past->stretches[i].until))
            return state.enough;
    return true;
}

bool past_find_strip(const struct past *past, uint32_t from, uint32_t *tick, struct error *error)
{
    *tick = PAST_END;
    for (int i = past->count - 1; i >= 0 && *tick == PAST_END; i--)
        if (!sql_query(
                sql_of(past->file), sql_take_u32, tick, error,
                "SELECT tick FROM strip WHERE branch = ? AND tick BETWEEN ? AND ? ORDER BY tick LIMIT 1",
                "uuu", past->stretches[i].branch, from, past->stretches[i].until))
            return false;
    return true;
}
