#include "support/test.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "store/pack.h"
#include "store/room_file.h"

static char path[64];
static struct error error;

static int set_up(void **state)
{
    snprintf(path, sizeof path, P_tmpdir "/inkpond-test-%d.room", (int)getpid());
    struct sheet_record sheet = {1, "First", {SHEET_KINDS[0], 100, 80, 4000000000u, 1}};
    assert_true(room_file_create(path, &(struct room_record){"aroom", "ACODE", 5}, &sheet, &error));
    *state = room_file_open(path, &error);
    return *state == NULL;
}

static int tear_down(void **state)
{
    room_file_close(*state);
    return unlink(path);
}

static void tamper(const char *sql)
{
    sqlite3 *db;
    sqlite3_open(path, &db);
    assert_int_equal(sqlite3_exec(db, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(db);
}

static struct change batch(uint32_t sheet, uint32_t tick, const char *lines)
{
    return (struct change){SAVE_BATCH, .batch = {sheet, tick, tick, {(uint8_t *)lines, strlen(lines), 0}}};
}

static void assert_events(struct room_file *file, int64_t from, int64_t until, const char *expected)
{
    struct buffer lines = {0};
    assert_true(room_file_read_events(file, 1, from, until, &lines, &error));
    buffer_append(&lines, "", 1);
    assert_string_equal(lines.bytes, expected);
    buffer_free(&lines);
}

static void batches_come_back_in_order_and_by_tick(void **state)
{
    struct change changes[] = {batch(1, 0, "a\n"), batch(1, 7, "b\n"), batch(1, 7, "c\n"),
                               batch(1, 4000000000u, "d\n")};
    assert_true(room_file_write(*state, changes, 4, &error));
    assert_events(*state, 0, INT64_MAX, "a\nb\nc\nd\n");
    assert_events(*state, 7, 4000000000u, "b\nc\n");
}

static void a_write_that_fails_leaves_nothing(void **state)
{
    struct change changes[] = {batch(1, 0, "a\n"), batch(2, 0, "of no sheet\n")};
    assert_false(room_file_write(*state, changes, 2, &error));
    assert_events(*state, 0, INT64_MAX, "");
}

static void a_removed_sheet_takes_its_events_along_and_its_id_is_not_used_again(void **state)
{
    struct change changes[] = {{SAVE_SHEET, .sheet = {2, "'); --", {SHEET_KINDS[0], 64, 64, 1, 1}}},
                               {SAVE_SHEET, .sheet = {3, "Third", {SHEET_KINDS[0], 64, 64, 1, 1}}},
                               batch(1, 0, "a\n"),
                               {REMOVE_SHEET, .sheet.id = 1},
                               {REMOVE_SHEET, .sheet.id = 3}};
    struct room_contents contents;
    assert_true(room_file_write(*state, changes, 5, &error));
    assert_true(room_file_read_contents(*state, &contents, &error));
    assert_int_equal(contents.last_sheet_id, 3);
    assert_int_equal(contents.sheets.size, sizeof(struct sheet_record));
    assert_string_equal(((struct sheet_record *)contents.sheets.bytes)->name, "'); --");
    assert_events(*state, 0, INT64_MAX, "");
    room_contents_free(&contents);
}

static void a_checkpoint_comes_back_whole_or_is_called_damaged(void **state)
{
    struct snapshot saved = {.tick = 90}, loaded;
    memset(snapshot_add(&saved, "water", 5000), 7, 100);
    snapshot_add(&saved, "empty", 0);
    char before[SNAPSHOT_HASH_SIZE], after[SNAPSHOT_HASH_SIZE];
    snapshot_hash(&saved, before);
    pack_snapshot(&saved);
    assert_true(
        room_file_write(*state, &(struct change){SAVE_CHECKPOINT, .checkpoint = {1, &saved}}, 1, &error));
    assert_true(room_file_read_checkpoint(*state, 1, &loaded, &error));
    snapshot_hash(&loaded, after);
    assert_string_equal(before, after);
    assert_int_equal(loaded.tick, 90);
    snapshot_free(&loaded);

    tamper("UPDATE plane SET bytes = substr(bytes, 1, length(bytes) - 2)");
    assert_false(room_file_read_checkpoint(*state, 1, &loaded, &error));
    assert_contains(error.text, "damaged");
    snapshot_free(&loaded);
    snapshot_free(&saved);
}

static void a_newer_file_is_refused_by_its_version(void **state)
{
    (void)state;
    tamper("PRAGMA user_version = 2");
    assert_null(room_file_open(path, &error));
    assert_contains(error.text, "room version 2");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(batches_come_back_in_order_and_by_tick),
        TEST(a_write_that_fails_leaves_nothing),
        TEST(a_removed_sheet_takes_its_events_along_and_its_id_is_not_used_again),
        TEST(a_checkpoint_comes_back_whole_or_is_called_damaged),
        TEST(a_newer_file_is_refused_by_its_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
