// What a painter can do to a wash as it dries: salt it, dry part of it, and tilt the board.
#include <stdlib.h>

#include "ink/painting.h"
#include "support/test.h"

#define ROSE PAINT("#cc567c")

// The share of the sheet that has less than 0.7 of the mean pigment.
static double pale_share(struct sheet *sheet)
{
    struct sheet_field pigment = read_field(sheet, "pigment");
    int pixels = pigment.width * pigment.height, pale = 0;
    double mean = sum_in_box(pigment, EVERYWHERE) / pixels;
    for (int y = 0; y < pigment.height; y++)
        for (int x = 0; x < pigment.width; x++)
            pale += sum_in_box(pigment, BOX(x, y, x + 1, y + 1)) < 0.7 * mean;
    free(pigment.values);
    return (double)pale / pixels;
}

static struct sheet *wash_dried_to(double depth)
{
    struct sheet *sheet = new_sheet(160, 360);
    flood_sheet(sheet, ROSE);
    while (field_sum(sheet, "wet", EVERYWHERE) > depth * 160 * 360)
        advance_ticks(sheet, 20);
    return sheet;
}

static void sprinkle(struct sheet *sheet)
{
    draw_stroke(sheet, 1, "\"tool\":\"salt\",\"size\":1", LINE(80, 20, 80, 340), 0.5, 40);
}

static void salt_grows_pale_crystals_in_a_damp_wash_and_keeps_its_pigment(void **state)
{
    (void)state;
    struct sheet *sheet = wash_dried_to(0.55);
    double laid = field_sum(sheet, "pigment", EVERYWHERE);
    sprinkle(sheet);
    assert_between(pale_share(sheet), 0, 0.002);
    advance_ticks(sheet, 60);
    double early = pale_share(sheet);
    wait_until_dry(sheet);
    assert_between(pale_share(sheet), 0.02, 0.2);
    assert_between(early / pale_share(sheet), 0, 0.7);
    assert_between(field_sum(sheet, "pigment", EVERYWHERE) / laid, 0.98, 1.02);
    apply_op(sheet, 1, "undo");
    assert_between(pale_share(sheet), 0, 0.004);
    sheet_destroy(sheet);
}

static void salt_does_next_to_nothing_on_flooded_or_dry_paper(void **state)
{
    (void)state;
    for (int dry = 0; dry < 2; dry++) {
        struct sheet *sheet = wash_dried_to(dry ? 0 : 10);
        sprinkle(sheet);
        wait_until_dry(sheet);
        assert_between(pale_share(sheet), 0, 0.002);
        sheet_destroy(sheet);
    }
}

static void a_dryer_dries_only_where_it_passes_and_fixes_nothing(void **state)
{
    (void)state;
    const struct compute_box path = BOX(0, 70, 160, 130), elsewhere = BOX(0, 220, 160, 360);
    struct sheet *sheet = wash_dried_to(10), *untouched = wash_dried_to(10);
    double laid = field_sum(sheet, "pigment", path);
    draw_stroke(sheet, 1, "\"tool\":\"dryer\",\"size\":1", LINE(-80, 100, 240, 100), 0.5, 30);
    advance_ticks(sheet, 120);
    sheet_advance(untouched, sheet->tick);
    assert_between(field_sum(sheet, "wet", path), 0, 0);
    assert_between(field_sum(sheet, "pigment", path) / laid, 0.97, 1.03);
    assert_between(field_sum(sheet, "wet", elsewhere) / field_sum(untouched, "wet", elsewhere), 0.98, 1.02);

    const struct compute_box line = BOX(78, 90, 82, 110);
    draw_stroke(sheet, 1, PEN, LINE(80, 80, 80, 120), 0.7, 5);
    draw_stroke(sheet, 1, "\"tool\":\"dryer\",\"size\":1", LINE(-80, 100, 240, 100), 0.5, 30);
    double drawn = field_sum(sheet, "pigment", line);
    draw_stroke(sheet, 1, WATER, LINE(20, 100, 140, 100), 1, 5);
    advance_ticks(sheet, 120);
    assert_between(field_sum(sheet, "pigment", line) / drawn, 0.05, 0.5);
    sheet_destroy(sheet);
    sheet_destroy(untouched);
}

// A wash from y = 30 to y = 130, on a board that is tilted afterwards.
static struct sheet *tilted_wash(const char *tilt, const char *brush)
{
    struct sheet *sheet = new_sheet(320, 360);
    for (int y = 50; y <= 110; y += 20)
        draw_stroke(sheet, 1, brush, LINE(40, y, 280, y), 0.5, 60);
    apply_event(sheet, 1, "set", "%s", tilt);
    return sheet;
}

static void wet_paint_runs_downhill_to_a_bead(void **state)
{
    (void)state;
    const struct compute_box top = BOX(60, 36, 260, 52), foot = BOX(60, 110, 260, 126);
    const struct compute_box left = BOX(28, 60, 44, 100), right = BOX(276, 60, 292, 100);
    struct sheet *sheet = tilted_wash("\"tilt_y\":0.4", ROSE);
    double laid = field_sum(sheet, "pigment", EVERYWHERE);
    advance_ticks(sheet, 180);
    assert_between(field_sum(sheet, "wet", foot) / field_sum(sheet, "wet", top), 2, 6);
    wait_until_dry(sheet);
    assert_between(field_sum(sheet, "pigment", foot) / field_sum(sheet, "pigment", top), 1.3, 5);
    assert_between(field_sum(sheet, "pigment", BOX(0, 140, 320, 360)), 0, 0); // too gentle a slope for drips
    assert_between(field_sum(sheet, "pigment", EVERYWHERE) / laid, 0.97, 1.03);
    sheet_destroy(sheet);

    sheet = tilted_wash("\"tilt_x\":-0.4", ROSE);
    advance_ticks(sheet, 180);
    assert_between(field_sum(sheet, "wet", left) / field_sum(sheet, "wet", right), 2, 6);
    sheet_destroy(sheet);
}

// The share of a row, 30 pixels below the wash, that paint has reached.
static double share_dripped_on(const char *brush)
{
    struct sheet *sheet = tilted_wash("\"tilt_y\":1", brush);
    wait_until_dry(sheet);
    assert_between(field_sum(sheet, "wet", EVERYWHERE), 0, 0);
    struct sheet_field pigment = read_field(sheet, "pigment");
    int reached = 0;
    for (int x = 0; x < pigment.width; x++)
        reached += sum_in_box(pigment, BOX(x, 160, x + 1, 161)) > 0;
    free(pigment.values);
    sheet_destroy(sheet);
    return reached / 320.0;
}

static void a_steep_board_drips_only_if_there_is_enough_water(void **state)
{
    (void)state;
    assert_between(share_dripped_on(ROSE), 0.01, 0.15);
    assert_between(share_dripped_on(ROSE ",\"water\":0.4"), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(salt_grows_pale_crystals_in_a_damp_wash_and_keeps_its_pigment),
        cmocka_unit_test(salt_does_next_to_nothing_on_flooded_or_dry_paper),
        cmocka_unit_test(a_dryer_dries_only_where_it_passes_and_fixes_nothing),
        cmocka_unit_test(wet_paint_runs_downhill_to_a_bead),
        cmocka_unit_test(a_steep_board_drips_only_if_there_is_enough_water),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
