// Cancel, undo and redo. Each test paints one sheet and takes strokes back, beside another that never had
// them.
#include "base/memory.h"
#include "ink/painting.h"
#include "sheet/ink/ink.h"
#include "support/test.h"

enum { ANN = 1, BEN, HOST };

struct pair {
    struct sheet *painted, *expected;
};

static int set_up(void **state)
{
    static struct pair pair;
    pair = (struct pair){new_sheet(200, 360), new_sheet(200, 360)};
    *state = &pair;
    return 0;
}

static int tear_down(void **state)
{
    struct pair *pair = *state;
    sheet_destroy(pair->painted);
    sheet_destroy(pair->expected);
    return 0;
}

static void catch_up(struct pair *pair)
{
    uint32_t tick = pair->painted->tick > pair->expected->tick ? pair->painted->tick : pair->expected->tick;
    sheet_advance(pair->painted, tick);
    sheet_advance(pair->expected, tick);
}

static void stroke_on_both(struct pair *pair, uint32_t who, const char *tool, struct line line)
{
    catch_up(pair);
    draw_stroke(pair->painted, who, tool, line, 0.7, 10);
    draw_stroke(pair->expected, who, tool, line, 0.7, 10);
}

static void dry_both(struct pair *pair)
{
    wait_until_dry(pair->painted);
    wait_until_dry(pair->expected);
    catch_up(pair);
}

static int differences(struct pair *pair, struct compute_box box)
{
    catch_up(pair);
    return count_differences(pair->painted, pair->expected, box);
}

static void cancel_leaves_no_ink_and_no_water(void **state)
{
    struct pair *pair = *state;
    stroke_on_both(pair, BEN, PEN, LINE(100, 20, 100, 340));
    const char *const tools[] = {PEN, PAINT("#cc567c"), WATER, "\"tool\":\"eraser\"",
                                 PEN ",\"color\":\"white\""};
    for (int i = 0; i < 5; i++) {
        begin_stroke(pair->painted, ANN, tools[i], LINE(20, 100, 180, 260), 0.8, 2);
        assert_int_not_equal(differences(pair, EVERYWHERE), 0);
        apply_op(pair->painted, ANN, "cancel");
        advance_ticks(pair->painted, 30);
        assert_int_equal(differences(pair, EVERYWHERE), 0);
    }
}

static void a_pinch_on_a_wet_wash_leaves_no_paint_and_no_current(void **state)
{
    struct pair *pair = *state;
    flood_sheet(pair->painted, WATER);
    advance_ticks(pair->painted, 60);
    begin_stroke(pair->painted, ANN, PAINT("#cc567c"), LINE(50, 180, 150, 180), 0.8, 5);
    apply_op(pair->painted, ANN, "cancel");
    assert_between(field_sum(pair->painted, "pigment", EVERYWHERE), 0, 0);
    assert_between(field_sum(pair->painted, "velocity", BOX(0, 30, 50, 60)), 0, 0);
}

static void undo_on_dry_paper_is_exact_across_an_earlier_line(void **state)
{
    struct pair *pair = *state;
    stroke_on_both(pair, BEN, PEN, LINE(100, 20, 100, 340));
    draw_stroke(pair->painted, ANN, PAINT("#cc567c"), LINE(20, 100, 180, 260), 0.8, 5);
    draw_stroke(pair->painted, ANN, PEN, LINE(20, 260, 180, 100), 0.8, 5);
    dry_both(pair);
    apply_op(pair->painted, ANN, "undo");
    assert_int_not_equal(differences(pair, EVERYWHERE), 0);
    for (int i = 0; i < 3; i++) // more than she has strokes
        apply_op(pair->painted, ANN, "undo");
    assert_int_equal(differences(pair, EVERYWHERE), 0);
}

// The brush melts the line, and carries its ink away. It is taken back at once, while wet, and once dry.
static void cancel_and_undo_restore_a_line_that_clean_water_has_melted(void **state)
{
    struct pair *pair = *state;
    stroke_on_both(pair, BEN, PEN, LINE(100, 20, 100, 340));
    dry_both(pair);
    struct compute_box core = BOX(99, 170, 101, 190);
    const uint32_t waits[] = {0, 10, 200, 3000};
    for (int i = 0; i < 2 * COUNT_OF(waits); i++) {
        begin_stroke(pair->painted, ANN, WATER, LINE(40, 170, 170, 190), 0.8, i % 3 ? 4 : 30);
        if (i % 2)
            apply_op(pair->painted, ANN, "up");
        advance_ticks(pair->painted, waits[i / 2]);
        assert_between(field_sum(pair->painted, "pigment", core) / field_sum(pair->expected, "pigment", core),
                       0, 0.8);
        apply_op(pair->painted, ANN, i % 2 ? "undo" : "cancel");
        assert_int_equal(differences(pair, EVERYWHERE), 0);
        advance_ticks(pair->painted, 30);
        assert_int_equal(differences(pair, EVERYWHERE), 0);
    }
}

static void twenty_strokes_undo_and_redo_exactly(void **state)
{
    struct pair *pair = *state;
    for (int i = 0; i < 20; i++)
        stroke_on_both(pair, ANN, PEN, LINE(60 + 4 * i, 150, 140 - 4 * i, 200));
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 20; i++)
            apply_op(pair->painted, ANN, "undo");
        assert_between(field_sum(pair->painted, "pigment", EVERYWHERE), 0, 0);
        for (int i = 0; i < 20; i++)
            apply_op(pair->painted, ANN, "redo");
        assert_int_equal(differences(pair, EVERYWHERE), 0);
    }
}

static void undo_spares_what_another_has_drawn_since(void **state)
{
    struct pair *pair = *state;
    draw_stroke(pair->painted, ANN, PEN, LINE(20, 180, 180, 180), 0.7, 10);
    stroke_on_both(pair, BEN, PEN, LINE(100, 20, 100, 340));
    stroke_on_both(pair, BEN, PEN, LINE(20, 187, 90, 187));
    apply_op(pair->painted, ANN, "undo");
    assert_between(differences(pair, EVERYWHERE), 1, 36); // the crossing keeps both inks
    assert_int_equal(differences(pair, EVERYWHERE), differences(pair, BOX(97, 177, 103, 183)));
    assert_between(mean_colour(pair->painted, BOX(99, 170, 101, 190)).green, 0, 50);

    apply_op(pair->painted, BEN, "undo");
    apply_op(pair->painted, BEN, "undo");
    assert_between(field_sum(pair->painted, "pigment", EVERYWHERE), 0,
                   0); // and hers does not come back with his
}

static void a_new_stroke_ends_redo_and_a_cancelled_one_does_not(void **state)
{
    struct pair *pair = *state;
    stroke_on_both(pair, ANN, PEN, LINE(20, 50, 180, 50));
    apply_op(pair->painted, ANN, "undo");
    begin_stroke(pair->painted, ANN, PEN, LINE(20, 100, 180, 100), 0.7, 10);
    apply_op(pair->painted, ANN, "cancel");
    apply_op(pair->painted, ANN, "redo");
    assert_int_equal(differences(pair, EVERYWHERE), 0);

    draw_stroke(pair->painted, ANN, PEN, LINE(20, 150, 180, 150), 0.7, 10);
    apply_op(pair->painted, ANN, "undo");
    stroke_on_both(pair, ANN, PEN, LINE(20, 200, 180, 200));
    apply_op(pair->painted, ANN, "redo");
    assert_int_equal(differences(pair, EVERYWHERE), 0);
}

static void undo_does_not_wet_a_wash_that_has_dried_since(void **state)
{
    struct pair *pair = *state;
    stroke_on_both(pair, BEN, PAINT("#446bb8"), LINE(20, 180, 180, 180));
    draw_stroke(pair->painted, ANN, "\"tool\":\"liner\",\"size\":1", LINE(100, 100, 100, 260), 0.7, 10);
    dry_both(pair);
    apply_op(pair->painted, ANN, "undo");
    assert_between(field_sum(pair->painted, "wet", EVERYWHERE), 0, 0);
    struct compute_box crossing = BOX(98, 160, 102, 200);
    assert_between(field_sum(pair->painted, "pigment", crossing) /
                       field_sum(pair->expected, "pigment", crossing),
                   0.8, 1.25);
}

static void undo_does_not_loosen_a_line_fixed_since(void **state)
{
    struct pair *pair = *state;
    stroke_on_both(pair, BEN, PEN, LINE(100, 20, 100, 340));
    draw_stroke(pair->painted, ANN, "\"tool\":\"eraser\",\"size\":1", LINE(20, 180, 180, 180), 0.7, 10);
    apply_op(pair->painted, ANN, "fix");
    advance_ticks(pair->painted, 80);
    apply_op(pair->painted, ANN, "undo");
    draw_stroke(pair->painted, ANN, WATER, LINE(20, 180, 180, 180), 1, 3);
    assert_int_equal(differences(pair, BOX(0, 0, 200, 100)), 0);
    assert_between(field_sum(pair->painted, "pigment", BOX(105, 0, 200, 360)), 0, 0);
    assert_between(mean_colour(pair->painted, BOX(99, 170, 101, 190)).green, 0, 50);
}

static void repeat_op(struct sheet *sheet, uint32_t who, const char *op, int times)
{
    for (int i = 0; i < times; i++)
        apply_op(sheet, who, op);
}

static void undo_leaves_the_pixels_of_one_who_is_painting_elsewhere(void **state)
{
    struct pair *pair = *state;
    draw_stroke(pair->painted, ANN, PAINT("#cc567c"), LINE(20, 50, 180, 50), 0.7, 10);
    catch_up(pair);
    begin_stroke(pair->painted, BEN, PAINT("#446bb8"), LINE(20, 280, 180, 280), 0.7, 10);
    begin_stroke(pair->expected, BEN, PAINT("#446bb8"), LINE(20, 280, 180, 280), 0.7, 10);
    apply_op(pair->painted, ANN, "undo");
    assert_int_equal(differences(pair, BOX(0, 150, 200, 360)), 0);
    assert_between(field_sum(pair->painted, "pigment", BOX(0, 0, 200, 150)), 0, 0);
}

static void undo_spares_a_line_drawn_while_the_stroke_was_under_way(void **state)
{
    struct pair *pair = *state;
    begin_stroke(pair->painted, ANN, PEN, LINE(20, 180, 96, 180), 0.7, 10);
    stroke_on_both(pair, BEN, PEN, LINE(102, 160, 102, 200));
    apply_event(pair->painted, ANN, "move", "\"x\":180,\"y\":180");
    apply_op(pair->painted, ANN, "undo");
    assert_int_equal(differences(pair, BOX(100, 0, 200, 360)), 0);
    assert_between(field_sum(pair->painted, "pigment", BOX(0, 0, 95, 360)), 0, 0);
}

static void only_the_last_twenty_strokes_undo(void **state)
{
    struct pair *pair = *state;
    stroke_on_both(pair, ANN, PEN, LINE(20, 20, 60, 20));
    for (int i = 0; i < 20; i++)
        draw_stroke(pair->painted, ANN, PEN, LINE(20, 30 + i, 60, 20), 0.7, 20);
    repeat_op(pair->painted, ANN, "undo", 21);
    assert_int_equal(differences(pair, EVERYWHERE), 0);
}

static void full_undo_memory_evicts_from_whoever_uses_most(void **state)
{
    struct pair *pair = *state;
    ((struct ink *)pair->painted->state)->undo.entries.budget = 300000;
    for (int i = 0; i < 20; i++)
        draw_stroke(pair->painted, ANN, PEN, LINE(10 + 9 * i, 20, 20 + 9 * i, 60), 0.7, 40);
    for (int i = 0; i < 12; i++)
        draw_stroke(pair->painted, BEN, PAINT("#446bb8"), LINE(20, 250, 180, 300), 1, 20);
    repeat_op(pair->painted, ANN, "undo", 20);
    assert_between(field_sum(pair->painted, "pigment", BOX(0, 0, 200, 100)), 0, 0);
    double laid = field_sum(pair->painted, "pigment", EVERYWHERE);
    repeat_op(pair->painted, BEN, "undo", 12); // his last strokes go, and his first have been evicted
    assert_between(field_sum(pair->painted, "pigment", EVERYWHERE) / laid, 0.1, 0.999);
}

static bool says_cleared(struct sheet *sheet)
{
    json_t *settings = sheet_describe(sheet);
    bool cleared = json_is_true(json_object_get(settings, "cleared"));
    json_decref(settings);
    return cleared;
}

static void paint_and_clear(struct pair *pair)
{
    stroke_on_both(pair, BEN, PEN, LINE(100, 20, 100, 340));
    stroke_on_both(pair, ANN, PAINT("#cc567c"), LINE(20, 180, 180, 180));
    dry_both(pair);
    assert_false(says_cleared(pair->painted));
    apply_op(pair->painted, HOST, "clear");
}

static void a_pupil_cannot_undo_a_clear_and_whoever_made_it_can(void **state)
{
    struct pair *pair = *state;
    paint_and_clear(pair);
    apply_op(pair->painted, ANN, "undo");
    apply_op(pair->painted, ANN, "redo");
    assert_between(field_sum(pair->painted, "pigment", EVERYWHERE), 0, 0);
    apply_op(pair->painted, HOST, "undo");
    assert_int_equal(differences(pair, EVERYWHERE), 0);

    apply_op(pair->painted, ANN, "undo"); // and her strokes are hers to undo again
    apply_op(pair->expected, ANN, "undo");
    assert_int_equal(differences(pair, EVERYWHERE), 0);
}

static void a_repeated_clear_is_undone_after_a_restart_by_someone_new(void **state)
{
    struct pair *pair = *state;
    paint_and_clear(pair);
    apply_op(pair->painted, HOST, "clear");
    struct snapshot snapshot;
    sheet_save(pair->painted, &snapshot);
    sheet_destroy(pair->painted);
    pair->painted = new_sheet(200, 360);
    assert_true(sheet_load(pair->painted, &snapshot, &(struct error){0}));
    snapshot_free(&snapshot);

    assert_true(says_cleared(pair->painted));
    repeat_op(pair->painted, HOST + 1, "unclear", 2);
    assert_false(says_cleared(pair->painted));
    assert_int_equal(differences(pair, EVERYWHERE), 0);
}

static void what_was_drawn_since_a_clear_stays_when_it_is_undone(void **state)
{
    struct pair *pair = *state;
    paint_and_clear(pair);
    stroke_on_both(pair, BEN, PEN, LINE(20, 50, 180, 50));
    apply_op(pair->painted, HOST, "unclear");
    assert_int_equal(differences(pair, EVERYWHERE), 0);
}

#define PAIRED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PAIRED(cancel_leaves_no_ink_and_no_water),
        PAIRED(a_pinch_on_a_wet_wash_leaves_no_paint_and_no_current),
        PAIRED(undo_on_dry_paper_is_exact_across_an_earlier_line),
        PAIRED(cancel_and_undo_restore_a_line_that_clean_water_has_melted),
        PAIRED(twenty_strokes_undo_and_redo_exactly),
        PAIRED(undo_spares_what_another_has_drawn_since),
        PAIRED(a_new_stroke_ends_redo_and_a_cancelled_one_does_not),
        PAIRED(undo_does_not_wet_a_wash_that_has_dried_since),
        PAIRED(undo_does_not_loosen_a_line_fixed_since),
        PAIRED(undo_leaves_the_pixels_of_one_who_is_painting_elsewhere),
        PAIRED(undo_spares_a_line_drawn_while_the_stroke_was_under_way),
        PAIRED(only_the_last_twenty_strokes_undo),
        PAIRED(full_undo_memory_evicts_from_whoever_uses_most),
        PAIRED(a_pupil_cannot_undo_a_clear_and_whoever_made_it_can),
        PAIRED(a_repeated_clear_is_undone_after_a_restart_by_someone_new),
        PAIRED(what_was_drawn_since_a_clear_stays_when_it_is_undone),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
