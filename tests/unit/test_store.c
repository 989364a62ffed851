#include "support/test.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"
#include "store/branch_reader.h"
#include "store/write_queue.h"

enum { MINUTE = 60 * TICKS_PER_S };

static char path[64];
static struct error error;

static struct change sheet(uint32_t id, const char *name)
{
    struct change change = {SAVE_SHEET, .sheet = {id, .spec = {SHEET_KINDS[0], 100, 80, 4000000000u, 1}}};
    snprintf(change.sheet.name, sizeof change.sheet.name, "%s", name);
    return change;
}

static struct change branch(uint32_t id, uint32_t of_sheet, uint32_t parent, uint32_t fork)
{
    return (struct change){SAVE_BRANCH,
                           .branch = {id, of_sheet, of_sheet == 0, parent, fork, .cause = "rewind"}};
}

// Events at those two ticks, whose `who` is the branch.
static struct change batch(uint32_t of_branch, uint32_t first, uint32_t last)
{
    static char texts[8][96];
    static int turn;
    char *text = texts[turn++ % COUNT_OF(texts)];
    size_t size = snprintf(text, sizeof *texts, "{\"tick\":%u,\"who\":%u}\n{\"tick\":%u,\"who\":%u}\n", first,
                           of_branch, last, of_branch);
    return (struct change){SAVE_BATCH, .batch = {of_branch, first, last, {(uint8_t *)text, size, 0}}};
}

#define WRITE(file, ...) \
    room_file_write(file, (struct change[]){__VA_ARGS__}, COUNT_OF(((struct change[]){__VA_ARGS__})), &error)

static int set_up(void **state)
{
    snprintf(path, sizeof path, P_tmpdir "/inkpond-test-%d.room", (int)getpid());
    struct change first = sheet(1, "First");
    assert_true(
        room_file_create(path, &(struct room_record){"aroom", .code = "ACODE"}, &first.sheet, &error));
    *state = room_file_open(path, &error);
    return !*state || !WRITE(*state, branch(1, 1, 0, 0));
}

static int tear_down(void **state)
{
    room_file_close(*state);
    return unlink(path);
}

// Runs a statement behind the store's back, and gives the first value of its answer.
static int64_t query(const char *sql)
{
    sqlite3 *db;
    sqlite3_stmt *statement;
    sqlite3_open(path, &db);
    assert_int_equal(sqlite3_prepare_v2(db, sql, -1, &statement, NULL), SQLITE_OK);
    assert_in_range(sqlite3_step(statement), SQLITE_ROW, SQLITE_DONE);
    int64_t value = sqlite3_column_int64(statement, 0);
    sqlite3_finalize(statement);
    sqlite3_close(db);
    return value;
}

// `expected` has "TICK/WHO " for each event.
static void assert_log(struct room_file *file, uint32_t of_sheet, uint32_t from, uint32_t until,
                       const char *expected)
{
    struct branch_reader reader;
    assert_true(branch_reader_open_sheet(&reader, file, of_sheet, &error));
    FILE *log = branch_reader_open_log(&reader, from, until);
    char seen[256] = "", tick[11], who[11];
    while (fscanf(log, "{\"tick\":%10[0-9],\"who\":%10[0-9]}\n", tick, who) == 2)
        snprintf(seen + strlen(seen), sizeof seen - strlen(seen), "%s/%s ", tick, who);
    assert_true(feof(log));
    assert_string_equal(seen, expected);
    fclose(log);
    branch_reader_close(&reader);
}

static void a_log_comes_back_in_order_and_may_be_cut_within_a_batch(void **state)
{
    assert_true(WRITE(*state, batch(1, 0, 7), batch(1, 7, 7), batch(1, 9, 4000000000u)));
    assert_log(*state, 1, 0, LAST_TICK, "0/1 7/1 7/1 7/1 9/1 4000000000/1 ");
    assert_log(*state, 1, 7, 4000000000u, "7/1 7/1 7/1 9/1 ");
}

static void a_branch_inherits_only_what_precedes_every_fork(void **state)
{
    assert_true(WRITE(*state, batch(1, 0, 10), batch(1, 20, 30), branch(2, 1, 1, 30), batch(2, 30, 40)));
    assert_log(*state, 1, 0, LAST_TICK, "0/1 10/1 20/1 30/2 40/2 ");
    assert_true(WRITE(*state, branch(3, 1, 2, 10), batch(3, 15, 16)));
    assert_log(*state, 1, 0, LAST_TICK, "0/1 15/3 16/3 ");
}

static void a_write_that_fails_leaves_nothing(void **state)
{
    assert_false(WRITE(*state, batch(1, 0, 1), branch(2, 99, 0, 0)));
    assert_log(*state, 1, 0, LAST_TICK, "");
}

static void a_removed_sheet_takes_along_all_that_no_copy_inherits(void **state)
{
    assert_true(WRITE(*state, batch(1, 0, 10), batch(1, 20, 30), sheet(2, "Copy"), branch(2, 2, 1, 15),
                      {REMOVE_SHEET, .sheet.id = 1}));
    assert_log(*state, 2, 0, LAST_TICK, "0/1 10/1 ");
    assert_int_equal(query("SELECT count(*) FROM batch"), 1);
    assert_true(WRITE(*state, {REMOVE_SHEET, .sheet.id = 2}, batch(2, 20, 21)));
    assert_int_equal(query("SELECT (SELECT count(*) FROM batch) + (SELECT count(*) FROM branch)"), 0);
}

static void a_batch_is_cut_where_the_copy_parts_from_a_removed_sheet(void **state)
{
    assert_true(WRITE(*state, batch(1, 0, 10), batch(1, 20, 30), branch(2, 1, 1, 40), sheet(2, "Copy"),
                      branch(3, 2, 2, 5), {REMOVE_SHEET, .sheet.id = 1}));
    query("UPDATE branch SET fork = 99"); // so that the log shows all that is stored
    assert_log(*state, 2, 0, LAST_TICK, "0/1 ");
}

static void the_id_of_a_removed_sheet_is_not_used_again(void **state)
{
    struct room_contents contents;
    assert_true(WRITE(*state, sheet(2, "'); --"), sheet(3, "Third"), {REMOVE_SHEET, .sheet.id = 1},
                      {REMOVE_SHEET, .sheet.id = 3}));
    assert_true(room_file_read_contents(*state, &contents, &error));
    assert_int_equal(contents.last_sheet_id, 3);
    assert_int_equal(contents.sheets.size, sizeof(struct sheet_record));
    assert_string_equal(((struct sheet_record *)contents.sheets.bytes)->name, "'); --");
    room_contents_free(&contents);
}

static void a_draft_is_no_part_of_its_sheet_and_can_be_dropped(void **state)
{
    assert_true(WRITE(*state, batch(1, 0, 10), branch(2, 0, 1, 5), batch(2, 5, 6)));
    assert_log(*state, 1, 0, LAST_TICK, "0/1 10/1 ");
    assert_true(WRITE(*state, {DROP_DRAFT, .branch.id = 0}));
    assert_int_equal(query("SELECT count(*) FROM batch WHERE branch = 2"), 0);
    assert_log(*state, 1, 0, LAST_TICK, "0/1 10/1 ");
}

static void store_keyframe(struct snapshot *snapshot)
{
    struct worker *storage = worker_start("storage", false);
    struct write_queue *write_queue = write_queue_create(room_file_open(path, &error), INT64_MAX, storage);
    write_queue_submit_keyframe(write_queue, 1, snapshot);
    worker_stop(storage);
    assert_true(write_queue_destroy(write_queue));
}

static void what_keyframes_share_is_stored_once_even_if_it_has_moved(void **state)
{
    enum { SIZE = 4000000, SHIFT = 12345 };
    for (int i = 0; i < 2; i++) {
        struct snapshot snapshot = {.tick = (i + 1) * MINUTE};
        uint8_t *bytes = snapshot_add(&snapshot, "patches", SIZE + i * SHIFT);
        uint64_t noise = 1;
        for (int at = 0; at < SIZE; at++)
            bytes[i * SHIFT + at] = (noise = noise * 6364136223846793005u + 1) >> 56;
        store_keyframe(&snapshot);
    }
    assert_int_equal(query("SELECT count(*) FROM keyframe"), 2);
    assert_in_range(query("SELECT sum(length(bytes)) FROM chunk"), SIZE, SIZE * 1.1);
    assert_true(WRITE(*state, {REMOVE_SHEET, .sheet.id = 1}));
    assert_int_equal(query("SELECT count(*) FROM chunk"), 0);
}

static void a_keyframe_comes_back_whole_or_is_called_damaged(void **state)
{
    struct snapshot saved = {.tick = 90}, loaded = {0};
    memset((char *)snapshot_add(&saved, "water", 200000) + 70000, 7, 100);
    snapshot_add(&saved, "empty", 0);
    char before[SNAPSHOT_HASH_SIZE], after[SNAPSHOT_HASH_SIZE];
    snapshot_hash(&saved, before);
    store_keyframe(&saved);

    struct branch_reader reader;
    struct keyframe_id keyframe = {0};
    assert_true(branch_reader_open(&reader, *state, 1, &error) &&
                branch_reader_find_keyframe(&reader, 89, &keyframe, &error));
    assert_int_equal(keyframe.branch, 0);
    assert_true(branch_reader_find_keyframe(&reader, 90, &keyframe, &error));
    for (bool whole = false; !whole;)
        assert_true(branch_reader_read_plane(&reader, keyframe, &loaded, &whole, &error));
    snapshot_hash(&loaded, after);
    assert_string_equal(before, after);
    assert_int_equal(loaded.tick, 90);
    snapshot_free(&loaded);

    query("UPDATE chunk SET bytes = substr(bytes, 1, length(bytes) - 2)");
    assert_false(branch_reader_read_plane(&reader, keyframe, &loaded, &(bool){false}, &error));
    assert_contains(error.text, "damaged");
    snapshot_free(&loaded);
    branch_reader_close(&reader);
}

static bool write_keyframe(struct room_file *file, uint32_t tick, uint32_t plane_count)
{
    return WRITE(file, {SAVE_PLANE, .plane = {1, tick, 0, "water", {0}}},
                 {SAVE_KEYFRAME, .keyframe = {1, tick, plane_count}});
}

static void a_keyframe_that_lacks_a_plane_does_not_count(void **state)
{
    assert_true(write_keyframe(*state, 60, 1) && write_keyframe(*state, 120, 2));
    assert_int_equal(query("SELECT max(tick) FROM keyframe"), 60);
    assert_int_equal(query("SELECT max(tick) FROM plane"), 60);
}

// A keyframe every ten seconds, each said to be of that size. One from two to five minutes ago is always
// there.
static void store_a_lesson(struct room_file *file, int minutes, const char *resize)
{
    for (int tick = MINUTE / 6; tick <= minutes * MINUTE; tick += MINUTE / 6) {
        assert_true(write_keyframe(file, tick, 1));
        query(resize);
        assert_true(WRITE(file, {SAVE_KEYFRAME, .keyframe = {1, 0, 1}})); // prunes again, at the true size
        if (tick > 5 * MINUTE)
            assert_true(
                query("SELECT count(*) FROM keyframe"
                      " WHERE (SELECT max(tick) FROM keyframe) - tick BETWEEN 2 * 3600 AND 5 * 3600"));
    }
    assert_int_equal(query("SELECT count(*) FROM plane"), query("SELECT count(*) FROM keyframe"));
    assert_int_equal(query("SELECT max(tick) FROM keyframe"), minutes * MINUTE);
}

static void keyframes_stay_within_the_budget_and_cover_the_lesson(void **state)
{
    store_a_lesson(*state, 45, "UPDATE keyframe SET size = 30000000");
    assert_int_equal(query("SELECT count(*) FROM keyframe"), 8);
    assert_in_range(query("SELECT max(gap) FROM (SELECT tick - lag(tick, 1, 0) OVER (ORDER BY tick) AS gap"
                          " FROM keyframe)"),
                    0, 15 * MINUTE);
}

static void even_huge_keyframes_keep_the_last_minutes_near(void **state)
{
    store_a_lesson(*state, 12, "UPDATE keyframe SET size = 90000000");
    assert_int_equal(query("SELECT count(*) FROM keyframe"), 3);
}

static void a_version_that_was_just_left_keeps_its_last_keyframe(void **state)
{
    store_a_lesson(*state, 5, "UPDATE keyframe SET size = 90000000");
    assert_true(WRITE(*state, branch(2, 1, 1, 3 * MINUTE),
                      {SAVE_PLANE, .plane = {2, 3 * MINUTE, 0, "water", {0}}},
                      {SAVE_KEYFRAME, .keyframe = {2, 3 * MINUTE, 1}}));
    query("UPDATE keyframe SET size = 90000000");
    assert_true(WRITE(*state, {SAVE_KEYFRAME, .keyframe = {2, 0, 1}}));
    assert_int_equal(query("SELECT count(*) FROM keyframe"), 3);
    assert_int_equal(query("SELECT max(tick) FROM keyframe WHERE branch = 1"), 5 * MINUTE);
}

static void limit_files(rlim_t bytes)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

static void on_a_full_disk_events_wait_until_the_queue_is_full_and_none_is_lost(void **state)
{
    (void)state;
    enum { MEBIBYTE = 1 << 20 };
    struct worker *storage = worker_start("storage", false);
    struct write_queue *write_queue = write_queue_create(room_file_open(path, &error), INT64_MAX, storage);
    limit_files(1);
    uint32_t count = 0;
    for (; !write_queue_is_full(write_queue) && count < 100; count++) {
        struct buffer lines = {memory_new(MEBIBYTE, 1), MEBIBYTE, MEBIBYTE};
        write_queue_submit_one(write_queue, (struct change){SAVE_BATCH, .batch = {1, count, count, lines}});
    }
    worker_stop(storage);
    limit_files(RLIM_INFINITY);
    assert_int_equal(count, 64);
    assert_true(write_queue_is_failing(write_queue) && !write_queue_has_written(write_queue, 1));
    assert_true(write_queue_destroy(write_queue));
    assert_int_equal(query("SELECT count(*) FROM batch"), count);
}

// With a write queue of its own, which has done all that it can by the time that this returns.
static bool submit_and_close(struct change change)
{
    struct worker *storage = worker_start("storage", false);
    struct write_queue *write_queue = write_queue_create(room_file_open(path, &error), INT64_MAX, storage);
    write_queue_submit_one(write_queue, change);
    worker_stop(storage);
    return write_queue_destroy(write_queue);
}

static void a_removal_stands_without_space_to_purge_and_is_purged_at_the_next_opening(void **state)
{
    enum { SIZE = 4 << 20 }; // more than SQLite rebuilds in memory
    struct buffer photo = {memory_new(SIZE, 1), SIZE, SIZE};
    assert_true(WRITE(*state, sheet(2, "Second"), {SAVE_PHOTO, .photo = photo}));
    buffer_free(&photo);
    query("PRAGMA wal_checkpoint(TRUNCATE)");
    const char *purge_requests = "SELECT count(*) FROM sqlite_master WHERE name = 'unscrubbed'";

    limit_files(SIZE / 4);
    bool saved = submit_and_close((struct change){REMOVE_SHEET, .sheet.id = 2});
    limit_files(RLIM_INFINITY);
    assert_true(saved);
    assert_int_equal(query("SELECT count(*) FROM sheet"), 1);
    assert_int_equal(query(purge_requests), 1);
    assert_true(submit_and_close(sheet(1, "Renamed")));
    assert_int_equal(query(purge_requests), 0);
    assert_int_equal(query("SELECT length(jpeg) FROM photo"), SIZE);
}

static void a_closed_file_can_be_inspected_on_a_full_disk(void **state)
{
    assert_true(WRITE(*state, batch(1, 0, 10)));
    room_file_close(*state);
    limit_files(1);
    struct room_file *reader = room_file_open_reader(path, &error),
                     *inspected = room_file_open_for_inspection(path, &error);
    limit_files(RLIM_INFINITY);
    assert_null(reader);
    assert_non_null(inspected);
    assert_log(inspected, 1, 0, LAST_TICK, "0/1 10/1 ");
    room_file_close(inspected);
    *state = room_file_open(path, &error);
}

static void a_newer_file_is_refused_by_its_version(void **state)
{
    (void)state;
    query("PRAGMA user_version = 5");
    assert_null(room_file_open(path, &error));
    assert_contains(error.text, "room version 5");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_log_comes_back_in_order_and_may_be_cut_within_a_batch),
        TEST(a_branch_inherits_only_what_precedes_every_fork),
        TEST(a_write_that_fails_leaves_nothing),
        TEST(a_removed_sheet_takes_along_all_that_no_copy_inherits),
        TEST(a_batch_is_cut_where_the_copy_parts_from_a_removed_sheet),
        TEST(the_id_of_a_removed_sheet_is_not_used_again),
        TEST(a_draft_is_no_part_of_its_sheet_and_can_be_dropped),
        TEST(what_keyframes_share_is_stored_once_even_if_it_has_moved),
        TEST(a_keyframe_comes_back_whole_or_is_called_damaged),
        TEST(a_keyframe_that_lacks_a_plane_does_not_count),
        TEST(keyframes_stay_within_the_budget_and_cover_the_lesson),
        TEST(even_huge_keyframes_keep_the_last_minutes_near),
        TEST(a_version_that_was_just_left_keeps_its_last_keyframe),
        TEST(on_a_full_disk_events_wait_until_the_queue_is_full_and_none_is_lost),
        TEST(a_removal_stands_without_space_to_purge_and_is_purged_at_the_next_opening),
        TEST(a_closed_file_can_be_inspected_on_a_full_disk),
        TEST(a_newer_file_is_refused_by_its_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
