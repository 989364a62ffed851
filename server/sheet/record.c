#include "sheet/record.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "base/buffer.h"

static const char FORMAT_PLANE[] = "format";
static const uint32_t FORMAT = 2;

static size_t field_size(const struct record_field *field)
{
    return field->count * RECORD_TYPE_SIZE(field->type);
}

// ---- Saving

void record_save(struct snapshot *snapshot, const char *plane, const struct record_layout *layout,
                 const void *records, size_t count)
{
    if (!snapshot_find(snapshot, FORMAT_PLANE))
        memcpy(snapshot_add(snapshot, FORMAT_PLANE, sizeof FORMAT), &FORMAT, sizeof FORMAT);

    const struct record_field *end = layout->fields + layout->field_count;
    struct buffer header = {0};
    size_t row_size = 0;
    buffer_append_uint(&header, (uint32_t)layout->field_count, 4);
    buffer_append_uint(&header, (uint32_t)count, 4);
    for (const struct record_field *field = layout->fields; field < end; field++) {
        buffer_append(&header, field->name, strlen(field->name) + 1);
        buffer_append_uint(&header, field->type, 4);
        buffer_append_uint(&header, field->count, 4);
        row_size += field_size(field);
    }

    uint8_t *to = snapshot_add(snapshot, plane, header.size + count * row_size);
    memcpy(to, header.bytes, header.size);
    to += header.size;
    for (size_t row = 0; row < count; row++)
        for (const struct record_field *field = layout->fields; field < end; field++) {
            memcpy(to, (const uint8_t *)records + row * layout->size + field->offset, field_size(field));
            to += field_size(field);
        }
    buffer_free(&header);
}

// ---- Opening

// The part of a header that has yet to be parsed.
struct cursor {
    const uint8_t *at, *end;
};

static bool take_u32(struct cursor *cursor, uint32_t *value)
{
    if ((size_t)(cursor->end - cursor->at) < sizeof *value)
        return false;
    memcpy(value, cursor->at, sizeof *value);
    cursor->at += sizeof *value;
    return true;
}

// A name may be quoted in an error, so it must be printable.
static bool take_field(struct cursor *cursor, struct record_field *field)
{
    field->name = (const char *)cursor->at;
    while (cursor->at < cursor->end && isgraph(*cursor->at))
        cursor->at++;
    uint32_t type;
    if (cursor->at == cursor->end || *cursor->at++ != 0 || !take_u32(cursor, &type) || type > RECORD_CHAR)
        return false;
    field->type = type;
    return take_u32(cursor, &field->count) && field->count > 0;
}

static bool damaged(const char *plane, struct error *error)
{
    return error_set(error, "the saved plane \"%s\" is damaged", plane);
}

// Notes where a stored field's values are, for the layout's field of the same name.
static bool match_field(struct record_reader *reader, const char *plane, const struct record_field *stored,
                        struct error *error)
{
    assert(reader->layout->field_count <= RECORD_MAX_FIELDS);
    for (int i = 0; i < reader->layout->field_count; i++) {
        const struct record_field *field = &reader->layout->fields[i];
        if (strcmp(field->name, stored->name) != 0)
            continue;
        if (reader->stored[i].count > 0)
            return damaged(plane, error);
        if (stored->type != field->type || stored->count > field->count)
            return error_set(error, "the saved plane \"%s\" has the field \"%s\" with another type or length",
                             plane, stored->name);
        reader->stored[i].offset = stored->offset;
        reader->stored[i].count = stored->count;
        return true;
    }
    return error_set(
        error, "the saved plane \"%s\" has the field \"%s\", which this version of inkpond does not know",
        plane, stored->name);
}

static double value_at(enum record_type type, const uint8_t *from)
{
    union {
        int32_t i32;
        uint32_t u32;
        float f32;
        double f64;
        uint64_t u64;
    } value = {.f64 = 0};
    memcpy(&value, from, RECORD_TYPE_SIZE(type));
    switch (type) {
    case RECORD_I32:
        return value.i32;
    case RECORD_U32:
        return value.u32;
    case RECORD_F32:
        return value.f32;
    case RECORD_U64:
        return (double)value.u64;
    case RECORD_CHAR:
        return *from;
    default:
        return value.f64;
    }
}

static bool check_ranges(const struct record_reader *reader, const char *plane, struct error *error)
{
    for (int i = 0; i < reader->layout->field_count; i++) {
        const struct record_field *field = &reader->layout->fields[i];
        for (size_t row = 0; row < reader->count && field->least < field->most; row++) {
            const uint8_t *from = reader->rows + row * reader->row_size + reader->stored[i].offset;
            for (size_t element = 0; element < reader->stored[i].count; element++) {
                double value = value_at(field->type, from + element * RECORD_TYPE_SIZE(field->type));
                if (!(value >= field->least && value <= field->most))
                    return error_set(error, "the saved plane \"%s\" is damaged: its field \"%s\" holds %g",
                                     plane, field->name, value);
            }
        }
    }
    return true;
}

static bool check_format(const struct snapshot *snapshot, struct error *error)
{
    const uint32_t *format = snapshot_require(snapshot, FORMAT_PLANE, sizeof *format, error);
    if (format && *format != FORMAT)
        return error_set(error, "the saved state has format %u, which this version of inkpond does not know",
                         *format);
    return format != NULL;
}

bool record_open(struct record_reader *reader, const struct snapshot *snapshot, const char *plane,
                 const struct record_layout *layout, struct error *error)
{
    if (!check_format(snapshot, error))
        return false;
    const struct snapshot_plane *saved = snapshot_find(snapshot, plane);
    if (!saved)
        return error_set(error, "the saved state lacks its plane \"%s\"", plane);

    struct cursor cursor = {saved->bytes, (const uint8_t *)saved->bytes + saved->size};
    uint32_t field_count, row_count;
    if (!take_u32(&cursor, &field_count) || !take_u32(&cursor, &row_count) || field_count == 0)
        return damaged(plane, error);
    *reader = (struct record_reader){.count = row_count, .layout = layout};
    for (uint32_t i = 0; i < field_count; i++) {
        struct record_field stored = {.offset = reader->row_size};
        if (!take_field(&cursor, &stored))
            return damaged(plane, error);
        if (!match_field(reader, plane, &stored, error))
            return false;
        reader->row_size += field_size(&stored);
    }
    if ((size_t)(cursor.end - cursor.at) != reader->count * reader->row_size)
        return damaged(plane, error);
    reader->rows = cursor.at;
    return check_ranges(reader, plane, error);
}

bool record_is_version_1(const struct snapshot *snapshot)
{
    return !snapshot_find(snapshot, FORMAT_PLANE);
}

bool record_open_raw(struct record_reader *reader, const struct snapshot_plane *raw,
                     const struct record_layout *stored, const struct record_layout *layout,
                     struct error *error)
{
    if (raw->size % stored->size != 0)
        return error_set(error, "the saved plane \"%s\" is damaged: %zu bytes are not whole records of %zu",
                         raw->name, raw->size, stored->size);
    *reader = (struct record_reader){
        .count = raw->size / stored->size, .layout = layout, .rows = raw->bytes, .row_size = stored->size};
    for (int i = 0; i < stored->field_count; i++) {
        assert(stored->fields[i].offset + field_size(&stored->fields[i]) <= stored->size);
        if (!match_field(reader, raw->name, &stored->fields[i], error))
            return false;
    }
    return check_ranges(reader, raw->name, error);
}

// ---- Reading

static void put_default(const struct record_field *field, uint8_t *to)
{
    switch (field->type) {
    case RECORD_I32:
        memcpy(to, &(int32_t){(int32_t)field->fallback}, sizeof(int32_t));
        break;
    case RECORD_U32:
        memcpy(to, &(uint32_t){(uint32_t)field->fallback}, sizeof(uint32_t));
        break;
    case RECORD_F32:
        memcpy(to, &(float){(float)field->fallback}, sizeof(float));
        break;
    case RECORD_F64:
        memcpy(to, &field->fallback, sizeof(double));
        break;
    case RECORD_U64:
        memcpy(to, &(uint64_t){(uint64_t)field->fallback}, sizeof(uint64_t));
        break;
    case RECORD_CHAR:
        *to = (uint8_t)field->fallback;
        break;
    }
}

void record_read(const struct record_reader *reader, size_t row, void *record)
{
    assert(row < reader->count);
    const uint8_t *from = reader->rows + row * reader->row_size;
    for (int i = 0; i < reader->layout->field_count; i++) {
        const struct record_field *field = &reader->layout->fields[i];
        uint8_t *to = (uint8_t *)record + field->offset;
        size_t size = RECORD_TYPE_SIZE(field->type);
        memcpy(to, from + reader->stored[i].offset, reader->stored[i].count * size);
        for (size_t element = reader->stored[i].count; element < field->count; element++)
            put_default(field, to + element * size);
    }
}
