// Structs saved as named fields: their bytes, and what a build with another struct makes of them.
#include <math.h>
#include <string.h>

#include "sheet/record.h"
#include "support/test.h"

struct boat {
    int32_t id; // padding follows
    double speed;
    float at[2];
};

static const struct record_field BOAT_FIELDS[] = {
    RECORD_FIELD("id", struct boat, id, 0, -2, 7),
    RECORD_FIELD("speed", struct boat, speed, 0),
    RECORD_FIELD("at", struct boat, at, 0, -5, 5),
};
static const struct record_layout BOAT = RECORD_LAYOUT(struct boat, BOAT_FIELDS);

// The same in a later build: reordered, renamed and longer.
struct later_boat {
    struct {
        float position[3];
        double speed;
    } motion;
    uint32_t crew;
    int32_t heel, number;
    double mass;
};

static const struct record_field LATER_FIELDS[] = {
    RECORD_FIELD("crew", struct later_boat, crew, 4e9),
    RECORD_FIELD("at", struct later_boat, motion.position, 0.25),
    RECORD_FIELD("speed", struct later_boat, motion.speed, 9),
    RECORD_FIELD("heel", struct later_boat, heel, -3),
    RECORD_FIELD("id", struct later_boat, number, 9),
    RECORD_FIELD("mass", struct later_boat, mass, 0.1),
};
static const struct record_layout LATER = RECORD_LAYOUT(struct later_boat, LATER_FIELDS);

static const struct boat BOATS[] = {{7, 0.5, {3, 4}}, {-2, 1.5, {1, -2}}};

static void assert_second_boat(const struct record_reader *reader)
{
    struct later_boat boat;
    assert_int_equal(reader->count, 2);
    record_read(reader, 1, &boat);
    assert_true(boat.number == -2 && boat.motion.speed == 1.5);
    assert_memory_equal(boat.motion.position, ((float[]){1, -2, 0.25f}), sizeof boat.motion.position);
    assert_true(boat.crew == 4000000000 && boat.heel == -3 && boat.mass == 0.1);
}

static void assert_refused(const struct snapshot *snapshot, const struct record_layout *layout,
                           const char *reason)
{
    struct record_reader reader;
    struct error error;
    assert_false(record_open(&reader, snapshot, "boats", layout, &error));
    assert_contains(error.text, reason);
}

static void a_plane_has_these_bytes_and_no_padding(void **state)
{
    (void)state;
    static const char BYTES[] = "\3\0\0\0\1\0\0\0"
                                "id\0\0\0\0\0\1\0\0\0"
                                "speed\0\3\0\0\0\1\0\0\0"
                                "at\0\2\0\0\0\2\0\0\0"
                                "\xfe\xff\xff\xff\0\0\0\0\0\0\xf8\x3f\0\0\x80\x3f\0\0\0\xc0";
    struct snapshot snapshot = {0};
    record_save(&snapshot, "boats", &BOAT, &BOATS[1], 1);
    assert_int_equal(snapshot_find(&snapshot, "boats")->size, sizeof BYTES - 1);
    assert_memory_equal(snapshot_find(&snapshot, "boats")->bytes, BYTES, sizeof BYTES - 1);
    assert_memory_equal(snapshot_find(&snapshot, "format")->bytes, "\2\0\0\0", 4);
    assert_false(record_is_version_1(&snapshot));
    snapshot_free(&snapshot);
}

static void fields_are_found_by_name_and_missing_ones_take_their_defaults(void **state)
{
    (void)state;
    struct snapshot snapshot = {0};
    struct record_reader reader;
    record_save(&snapshot, "boats", &BOAT, BOATS, 2);
    record_save(&snapshot, "wrecks", &BOAT, NULL, 0);
    assert_true(record_open(&reader, &snapshot, "boats", &LATER, &(struct error){0}));
    assert_second_boat(&reader);
    assert_true(record_open(&reader, &snapshot, "wrecks", &LATER, &(struct error){0}));
    assert_int_equal(reader.count, 0);
    snapshot_free(&snapshot);
}

static void what_this_build_does_not_know_is_refused_by_name(void **state)
{
    (void)state;
    struct snapshot snapshot = {0};
    record_save(&snapshot, "boats", &LATER, &(struct later_boat){0}, 1);
    assert_refused(&snapshot, &BOAT, "\"crew\", which this version of inkpond does not know");

    struct record_field fields[COUNT_OF(LATER_FIELDS)];
    const struct record_layout changed = RECORD_LAYOUT(struct later_boat, fields);
    memcpy(fields, LATER_FIELDS, sizeof fields);
    fields[1].count--;
    assert_refused(&snapshot, &changed, "\"at\" with another type or length");
    fields[0].type = RECORD_F32;
    assert_refused(&snapshot, &changed, "\"crew\" with another type or length");

    *(uint32_t *)snapshot_find(&snapshot, "format")->bytes = 3;
    assert_refused(&snapshot, &LATER, "format 3");
    snapshot_free(&snapshot);
}

static void a_plane_that_is_missing_cut_short_or_repeats_a_field_is_refused(void **state)
{
    (void)state;
    struct snapshot snapshot = {0};
    record_save(&snapshot, "wrecks", &BOAT, BOATS, 2);
    assert_refused(&snapshot, &BOAT, "lacks its plane \"boats\"");
    record_save(&snapshot, "boats", &BOAT, BOATS, 2);
    for (struct snapshot_plane *plane = &snapshot.planes[snapshot.plane_count - 1]; plane->size-- > 0;)
        assert_refused(&snapshot, &BOAT, "damaged");
    snapshot_free(&snapshot);

    const struct record_field twice[] = {BOAT_FIELDS[0], BOAT_FIELDS[0]};
    record_save(&snapshot, "boats", &(struct record_layout)RECORD_LAYOUT(struct boat, twice), BOATS, 2);
    assert_refused(&snapshot, &BOAT, "damaged");
    snapshot_free(&snapshot);
}

static void a_value_out_of_range_is_refused(void **state)
{
    (void)state;
    const struct boat bad[] = {{.id = -3}, {.at = {0, 6}}, {.at = {NAN, 0}}};
    const char *const reasons[] = {"\"id\" holds -3", "\"at\" holds 6", "\"at\" holds nan"};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        struct snapshot snapshot = {0};
        record_save(&snapshot, "boats", &BOAT, (struct boat[]){BOATS[0], bad[i]}, 2);
        assert_refused(&snapshot, &BOAT, reasons[i]);
        snapshot_free(&snapshot);
    }
}

static void raw_structs_are_read_through_a_description_of_them(void **state)
{
    (void)state;
    static const struct record_field RAW_FIELDS[] = {
        RECORD_RAW_FIELD("id", RECORD_I32, 0, 1),
        RECORD_RAW_FIELD("speed", RECORD_F64, 8, 1),
        RECORD_RAW_FIELD("at", RECORD_F32, 16, 2),
    };
    static const struct record_layout RAW = {24, RAW_FIELDS, COUNT_OF(RAW_FIELDS)};
    struct snapshot snapshot = {0};
    struct record_reader reader;
    struct error error;
    memcpy(snapshot_add(&snapshot, "boats", sizeof BOATS), BOATS, sizeof BOATS);
    assert_true(record_is_version_1(&snapshot));
    assert_true(record_open_raw(&reader, &snapshot.planes[0], &RAW, &LATER, &error));
    assert_second_boat(&reader);
    snapshot.planes[0].size--;
    assert_false(record_open_raw(&reader, &snapshot.planes[0], &RAW, &LATER, &error));
    assert_contains(error.text, "47 bytes");
    snapshot_free(&snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plane_has_these_bytes_and_no_padding),
        cmocka_unit_test(fields_are_found_by_name_and_missing_ones_take_their_defaults),
        cmocka_unit_test(what_this_build_does_not_know_is_refused_by_name),
        cmocka_unit_test(a_plane_that_is_missing_cut_short_or_repeats_a_field_is_refused),
        cmocka_unit_test(a_value_out_of_range_is_refused),
        cmocka_unit_test(raw_structs_are_read_through_a_description_of_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
