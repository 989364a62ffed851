// Copies of a sheet that share their memory.
#include "ink/painting.h"
#include "support/test.h"

static struct sheet *plain_copy(struct sheet *original)
{
    struct snapshot snapshot;
    struct sheet *copy = new_sheet(original->spec.width, original->spec.height);
    sheet_save(original, &snapshot);
    assert_true(sheet_load(copy, &snapshot, &(struct error){0}));
    snapshot_free(&snapshot);
    return copy;
}

static struct sheet *sharing_copy(struct sheet *original)
{
    struct sheet *copy = plain_copy(original);
    for (int part = 0; !sheet_share_part(copy, original, part);)
        part++;
    return copy;
}

static void assert_same_state(struct sheet *a, struct sheet *b)
{
    char hashes[2][SNAPSHOT_HASH_SIZE];
    sheet_hash(a, hashes[0]);
    sheet_hash(b, hashes[1]);
    assert_string_equal(hashes[0], hashes[1]);
}

// Painter 2's stroke is still open.
static struct sheet *painted_sheet(void)
{
    struct sheet *sheet = new_sheet(200, 120);
    draw_stroke(sheet, 1, PAINT("#446bb8"), LINE(10, 30, 190, 40), 1, 20);
    draw_stroke(sheet, 1, PEN, LINE(20, 10, 30, 110), 1, 20);
    begin_stroke(sheet, 2, PAINT("#cc567c"), LINE(180, 10, 100, 60), 1, 20);
    return sheet;
}

static void further_copies_add_no_shared_memory_and_the_last_frees_it(void **state)
{
    struct sheet *original = painted_sheet(), *first = sharing_copy(original);
    int64_t bytes = compute_deduplicated_bytes(*state);
    assert_true(bytes > 0);
    struct sheet *second = sharing_copy(original);
    assert_int_equal(compute_deduplicated_bytes(*state), bytes);
    sheet_destroy(first);
    assert_same_state(second, original);
    sheet_destroy(second);
    assert_int_equal(compute_deduplicated_bytes(*state), 0);
    sheet_destroy(original);
}

static void paint_on(struct sheet *sheet)
{
    apply_event(sheet, 2, "move", "\"x\":20,\"y\":100");
    apply_op(sheet, 1, "undo");
    advance_ticks(sheet, 5);
}

static void clear_and_paint_on(struct sheet *sheet)
{
    apply_op(sheet, 1, "clear");
    paint_on(sheet);
}

static void each_copy_changes_alone_and_as_it_would_with_its_own_memory(void **state)
{
    (void)state;
    struct sheet *original = painted_sheet(), *untouched = sharing_copy(original);
    struct sheet *as_it_was = plain_copy(original);
    void (*const changes[])(struct sheet *) = {paint_on, clear_and_paint_on};
    for (int i = 0; i < 2; i++) {
        struct sheet *sharing = sharing_copy(original), *plain = plain_copy(original);
        changes[i](sharing);
        changes[i](plain);
        assert_same_state(sharing, plain);
        assert_same_state(original, as_it_was);
        sheet_destroy(sharing);
        sheet_destroy(plain);
    }
    paint_on(original);
    sheet_destroy(original);
    assert_same_state(untouched, as_it_was);
    sheet_destroy(untouched);
    sheet_destroy(as_it_was);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(further_copies_add_no_shared_memory_and_the_last_frees_it),
        cmocka_unit_test(each_copy_changes_alone_and_as_it_would_with_its_own_memory),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
