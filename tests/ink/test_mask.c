// Masking fluid.
#include <stdlib.h>

#include "ink/painting.h"
#include "support/test.h"

#define MASK "\"tool\":\"mask\",\"size\":1"

enum { ANN = 1, BEN, HOST };

static const struct compute_box UNDER_ANNS = {50, 94, 150, 106}, UNDER_BENS = {50, 254, 150, 266};

static int set_up(void **state)
{
    struct sheet *sheet = *state = new_sheet(200, 360);
    draw_stroke(sheet, ANN, MASK, LINE(40, 100, 160, 100), 0.5, 10);
    draw_stroke(sheet, BEN, MASK, LINE(40, 260, 160, 260), 0.5, 10);
    return 0;
}

static int tear_down(void **state)
{
    sheet_destroy(*state);
    return 0;
}

static bool looks_masked(struct sheet *sheet, struct compute_box box)
{
    struct rgb colour = mean_colour(sheet, box);
    return colour.red < colour.green - 15;
}

static void it_keeps_off_water_paint_and_ink_and_leaves_a_crisp_edge(void **state)
{
    struct sheet *sheet = *state;
    assert_true(looks_masked(sheet, UNDER_ANNS));
    apply_event(sheet, ANN, "set", "\"tilt_y\":1");
    flood_sheet(sheet, PAINT("#cc567c"));
    draw_circles(sheet, WATER, (struct circle){100, 100, 40}, 2, 8);
    draw_stroke(sheet, BEN, PEN, LINE(100, 60, 100, 140), 0.7, 5);
    advance_ticks(sheet, 200);
    assert_between(field_sum(sheet, "wet", UNDER_ANNS), 0, 0);
    wait_until_dry(sheet);
    apply_op(sheet, ANN, "unmask");
    assert_between(field_sum(sheet, "pigment", UNDER_ANNS), 0, 0);

    apply_op(sheet, BEN, "unmask"); // nothing has stirred the wash round his
    struct sheet_field pigment = read_field(sheet, "pigment");
    for (int x = 50; x < 150; x++) { // from bare paper to at least half of the wash, within two pixels
        int y = 260;
        while (sum_in_box(pigment, BOX(x, y, x + 1, y + 1)) == 0)
            y--;
        assert_true(sum_in_box(pigment, BOX(x, y - 2, x + 1, y - 1)) >
                    sum_in_box(pigment, BOX(x, 210, x + 1, 230)) / 40);
    }
    free(pigment.values);
}

static void it_protects_paint_that_is_already_there(void **state)
{
    struct sheet *sheet = *state;
    const struct compute_box line = BOX(95, 174, 105, 186);
    draw_stroke(sheet, ANN, PEN, LINE(100, 150, 100, 210), 0.7, 5);
    double drawn = field_sum(sheet, "pigment", line);
    draw_stroke(sheet, ANN, MASK, LINE(40, 180, 160, 180), 0.5, 10);
    draw_circles(sheet, WATER, (struct circle){100, 180, 10}, 4, 5);
    wait_until_dry(sheet);
    apply_op(sheet, ANN, "unmask");
    assert_between(field_sum(sheet, "pigment", line) / drawn, 1, 1);
}

static void a_painter_rubs_off_only_their_own_and_can_undo_that(void **state)
{
    struct sheet *sheet = *state;
    apply_op(sheet, ANN, "unmask");
    assert_false(looks_masked(sheet, UNDER_ANNS));
    assert_true(looks_masked(sheet, UNDER_BENS));
    apply_op(sheet, ANN, "undo");
    assert_true(looks_masked(sheet, UNDER_ANNS));
    apply_op(sheet, ANN, "redo");
    draw_stroke(sheet, BEN, PEN, LINE(100, 20, 100, 340), 0.7, 20);
    assert_between(field_sum(sheet, "pigment", UNDER_ANNS), 50, 1e6);
    assert_between(field_sum(sheet, "pigment", UNDER_BENS), 0, 0);
}

static void the_stroke_is_undone_and_everyones_can_be_rubbed_off_or_erased(void **state)
{
    struct sheet *sheet = *state;
    apply_op(sheet, HOST, "unmask_all");
    assert_false(looks_masked(sheet, UNDER_ANNS) || looks_masked(sheet, UNDER_BENS));
    apply_op(sheet, HOST, "undo");
    assert_true(looks_masked(sheet, UNDER_ANNS) && looks_masked(sheet, UNDER_BENS));
    apply_op(sheet, BEN, "undo");
    assert_false(looks_masked(sheet, UNDER_BENS));
    draw_stroke(sheet, BEN, "\"tool\":\"eraser\",\"size\":1", LINE(20, 100, 180, 100), 1, 10);
    assert_false(looks_masked(sheet, UNDER_ANNS));
}

static void it_comes_back_with_a_cleared_sheet_and_is_still_its_painters(void **state)
{
    struct sheet *sheet = *state;
    apply_op(sheet, HOST, "clear");
    assert_false(looks_masked(sheet, UNDER_ANNS));
    apply_op(sheet, HOST, "unclear");
    apply_op(sheet, BEN, "unmask");
    assert_true(looks_masked(sheet, UNDER_ANNS));
    assert_false(looks_masked(sheet, UNDER_BENS));
}

static void the_oldest_of_very_many_strokes_can_still_be_rubbed_off(void **state)
{
    struct sheet *sheet = *state;
    for (int i = 0; i < 1100; i++)
        draw_stroke(sheet, BEN, "\"tool\":\"mask\"", LINE(10, 340, 10, 340), 0.5, 1);
    apply_op(sheet, HOST, "unmask_all");
    assert_false(looks_masked(sheet, UNDER_ANNS));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(it_keeps_off_water_paint_and_ink_and_leaves_a_crisp_edge),
        TEST(it_protects_paint_that_is_already_there),
        TEST(a_painter_rubs_off_only_their_own_and_can_undo_that),
        TEST(the_stroke_is_undone_and_everyones_can_be_rubbed_off_or_erased),
        TEST(it_comes_back_with_a_cleared_sheet_and_is_still_its_painters),
        TEST(the_oldest_of_very_many_strokes_can_still_be_rubbed_off),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
