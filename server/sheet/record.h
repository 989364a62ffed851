// Structs in a snapshot, as named fields. A table of fields says what to save, so the struct's order and
// padding are no part of the format, and a field can be added without making older keyframes unreadable.
//
// A plane of records is a header and then the rows, little-endian and without padding:
//   u32 fields, u32 rows
//   for each field: its name and a zero byte, u32 type, u32 count
//   for each row: each field's `count` values
#pragma once

#include "base/memory.h"
#include "sheet/snapshot.h"

enum { RECORD_MAX_FIELDS = 96 };

// These numbers are stored.
enum record_type { RECORD_I32, RECORD_U32, RECORD_F32, RECORD_F64, RECORD_U64, RECORD_CHAR };

struct record_field {
    const char *name; // stored, so it stays when the member is renamed
    enum record_type type;
    size_t offset;
    uint32_t count;     // 1, or an array's length. An array may grow, and its new elements take the default
    double fallback;    // the default, for a keyframe that was saved before the field existed
    double least, most; // a stored value outside these is refused, unless both are 0
};

struct record_layout {
    size_t size; // of one struct
    const struct record_field *fields;
    int field_count;
};

// A row of a table, for a member that is a number, or an array of numbers or characters. The default comes
// last, and may be followed by the range:
//   RECORD_FIELD("speed", struct boat, engine.speed, 0.5, 0, 10)
#define RECORD_FIELD(name, type, member, ...)                              \
    {                                                                      \
        name, RECORD_TYPE_OF(((type *)0)->member), offsetof(type, member), \
            RECORD_COUNT_OF(((type *)0)->member), .fallback = __VA_ARGS__  \
    }
#define RECORD_LAYOUT(type, fields)            \
    {                                          \
        sizeof(type), fields, COUNT_OF(fields) \
    }

// clang-format off
#define RECORD_TYPE_OF(member) _Generic((member),  \
    int32_t: RECORD_I32,  int32_t *: RECORD_I32,   \
    uint32_t: RECORD_U32, uint32_t *: RECORD_U32,  \
    float: RECORD_F32,    float *: RECORD_F32,     \
    double: RECORD_F64,   double *: RECORD_F64,    \
    uint64_t: RECORD_U64, uint64_t *: RECORD_U64,  \
    char *: RECORD_CHAR)
// clang-format on
#define RECORD_COUNT_OF(member) (sizeof(member) / RECORD_TYPE_SIZE(RECORD_TYPE_OF(member)))
#define RECORD_TYPE_SIZE(type) \
    ((size_t)((type) == RECORD_CHAR ? 1 : (type) == RECORD_F64 || (type) == RECORD_U64 ? 8 : 4))

// Adds a plane with an array of structs. The first call also adds the plane "format".
void record_save(struct snapshot *snapshot, const char *plane, const struct record_layout *layout,
                 const void *records, size_t count);

// Stored rows, matched to a layout. It points into the snapshot, and owns nothing.
struct record_reader {
    size_t count; // of rows
    const struct record_layout *layout;
    const uint8_t *rows;
    size_t row_size;
    struct {
        size_t offset;
        uint32_t count; // 0 if the rows lack the field
    } stored[RECORD_MAX_FIELDS];
};

// Opens a plane that record_save made. It fails, and says why, if the plane is missing or damaged, or has a
// field that the layout lacks or gives another type, or a value out of range.
bool record_open(struct record_reader *reader, const struct snapshot *snapshot, const char *plane,
                 const struct record_layout *layout, struct error *error);

// Fills the layout's fields of a struct from a row, and leaves its other members alone.
void record_read(const struct record_reader *reader, size_t row, void *record);

// Version 1 stored raw structs, and had no plane "format".
bool record_is_version_1(const struct snapshot *snapshot);

#define RECORD_RAW_FIELD(name, type, offset, count) \
    {                                               \
        name, type, offset, count, .fallback = 0    \
    }

// Opens raw structs, which may be part of a plane. `stored` describes them with literal offsets and sizes, so
// that it stays true when the live struct changes. Bytes that it does not describe are skipped.
bool record_open_raw(struct record_reader *reader, const struct snapshot_plane *raw,
                     const struct record_layout *stored, const struct record_layout *layout,
                     struct error *error);
