// Line drawings, such as colouring pages.
#include "ink/painting.h"
#include "support/test.h"

enum { ANN = 1, BEN };

// The tile of add_bar() makes an upright bar here, with a half-covered column on each side.
static const struct compute_box BAR = {103, 50, 107, 80};

static void add_bar(struct sheet *sheet, uint32_t who, int left)
{
#define ROWS_5 "b5D5/b5D5/b5D5/b5D5/b5D5/"
    apply_event(sheet, who, "drawing_tile", "\"left\":%d,\"top\":50,\"pixels\":\"%s\"", left,
                ROWS_5 ROWS_5 ROWS_5 ROWS_5 ROWS_5 ROWS_5);
}

static void place_bars(struct sheet *sheet)
{
    apply_op(sheet, ANN, "drawing");
    add_bar(sheet, ANN, 100);
    add_bar(sheet, ANN, 195); // over the sheet's edge
    add_bar(sheet, ANN, 5000);
    apply_op(sheet, ANN, "up");
}

static int set_up(void **state)
{
    *state = new_sheet(200, 360);
    return 0;
}

static int tear_down(void **state)
{
    sheet_destroy(*state);
    return 0;
}

static void it_lands_on_its_pixels_with_soft_edges_and_leaves_the_sheet_at_rest(void **state)
{
    struct sheet *sheet = *state;
    place_bars(sheet);
    assert_between(mean_colour(sheet, BAR).green, 0, 50);
    assert_between(mean_colour(sheet, BOX(102, 50, 103, 80)).green, 90, 190);
    assert_between(mean_colour(sheet, BOX(198, 50, 200, 80)).green, 0, 50);
    assert_between(field_sum(sheet, "pigment", BOX(0, 0, 197, 360)) /
                       field_sum(sheet, "pigment", BOX(102, 50, 108, 80)),
                   1, 1);
    assert_true(sheet_at_rest(sheet));
}

static void water_does_not_move_it(void **state)
{
    struct sheet *sheet = *state, *dry = new_sheet(200, 360);
    place_bars(dry);
    flood_sheet(sheet, WATER);
    place_bars(sheet);
    draw_circles(sheet, WATER, (struct circle){90, 65, 15}, 4, 6);
    wait_until_dry(sheet);
    assert_int_equal(count_differences(sheet, dry, EVERYWHERE), 0);
    sheet_destroy(dry);
}

static void it_is_one_step_of_undo_and_spares_what_lay_under_it(void **state)
{
    struct sheet *sheet = *state;
    draw_stroke(sheet, BEN, PEN, LINE(60, 65, 160, 65), 0.7, 5);
    wait_until_dry(sheet);
    double before = field_sum(sheet, "pigment", EVERYWHERE);
    place_bars(sheet);
    double with = field_sum(sheet, "pigment", EVERYWHERE);
    assert_true(with > before);
    apply_op(sheet, ANN, "undo");
    assert_between(field_sum(sheet, "pigment", EVERYWHERE), before, before);
    apply_op(sheet, ANN, "redo");
    assert_between(field_sum(sheet, "pigment", EVERYWHERE), with, with);
}

static void masking_fluid_keeps_it_off(void **state)
{
    struct sheet *sheet = *state;
    draw_stroke(sheet, BEN, "\"tool\":\"mask\",\"size\":1", LINE(60, 70, 160, 70), 0.5, 10);
    place_bars(sheet);
    assert_between(field_sum(sheet, "pigment", BOX(100, 66, 110, 74)), 0, 0);
    assert_between(mean_colour(sheet, BOX(103, 50, 107, 54)).green, 0, 50);
}

static void tiles_belong_only_to_a_drawing_and_moves_only_to_a_line(void **state)
{
    struct sheet *sheet = *state;
    add_bar(sheet, ANN, 100);
    apply_event(sheet, ANN, "down", "\"x\":-500,\"y\":-500");
    add_bar(sheet, ANN, 100);
    apply_op(sheet, ANN, "drawing");
    advance_ticks(sheet, 60);
    apply_event(sheet, ANN, "move", "\"x\":100,\"y\":100");
    apply_event(sheet, ANN, "up", "\"ms\":3000");
    assert_between(field_sum(sheet, "pigment", EVERYWHERE), 0, 0);
}

#define ON_A_SHEET(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_A_SHEET(it_lands_on_its_pixels_with_soft_edges_and_leaves_the_sheet_at_rest),
        ON_A_SHEET(water_does_not_move_it),
        ON_A_SHEET(it_is_one_step_of_undo_and_spares_what_lay_under_it),
        ON_A_SHEET(masking_fluid_keeps_it_off),
        ON_A_SHEET(tiles_belong_only_to_a_drawing_and_moves_only_to_a_line),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
