// The flat brush, the rigger, spatter, the finest round brush, and a stylus that leans. Sheets are 1080 high,
// so that widths are the usual ones.
#include <stdlib.h>

#include "ink/painting.h"
#include "support/test.h"

#define LOADED(tool) "\"tool\":\"" tool "\",\"load\":1,\"color\":\"#000000\""

// The pixels of a box that are darker than `lightest` in green.
static int count_dark(struct sheet *sheet, struct compute_box box, int lightest)
{
    struct picture picture = sheet_picture(sheet);
    int count = 0;
    for (int y = box.y0; y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++)
            count += (int)(picture.pixels[y * picture.stride + x] >> 8 & 255) < lightest;
    return count;
}

// The mean width of a level stroke.
static double width_on(int sheet_height, const char *tool, int lightest)
{
    struct sheet *sheet = new_sheet(200, sheet_height);
    draw_stroke(sheet, 1, tool, LINE(-50, 200, 250, 200), 0.5, 10);
    apply_op(sheet, 1, "fix");
    wait_until_dry(sheet);
    double width = count_dark(sheet, BOX(20, 0, 180, 400), lightest) / 160.0;
    sheet_destroy(sheet);
    return width;
}

static double width_of(const char *tool, int lightest)
{
    return width_on(1080, tool, lightest);
}

static void a_small_rigger_and_the_smallest_round_brush_draw_fine_lines(void **state)
{
    (void)state;
    assert_between(width_of(LOADED("rigger") ",\"size\":0", 140), 3, 4);
    assert_between(width_of(LOADED("rigger") ",\"size\":0.2", 140), 3, 4);
    assert_between(width_of(LOADED("rigger") ",\"size\":1", 140), 5, 9);
    assert_between(width_of(LOADED("brush") ",\"size\":-1", 140), 3, 4);
    assert_between(width_on(2339, LOADED("rigger") ",\"size\":0", 140), 3, 4); // A4
    assert_between(width_on(2339, LOADED("brush") ",\"size\":-1", 140), 3, 4);
}

static void a_stylus_on_its_side_widens_the_pencil_and_the_brush(void **state)
{
    (void)state;
    double pencil = width_of("\"tool\":\"pencil\"", 225), brush = width_of(LOADED("brush"), 140);
    assert_between(width_of("\"tool\":\"pencil\",\"lean_x\":0.5", 225) / pencil, 1, 1); // an ordinary grip
    assert_between(width_of("\"tool\":\"pencil\",\"lean_x\":0.9", 225) / pencil, 3, 7);
    assert_between(width_of(LOADED("brush") ",\"lean_y\":-0.9", 140) / brush, 1.5, 1.9);
}

static void a_flat_brush_is_broad_across_its_lean_and_thin_along_it(void **state)
{
    (void)state;
    double broad = width_of(LOADED("flat"), 140);
    assert_between(broad, 60, 75);
    assert_between(width_of(LOADED("flat") ",\"lean_x\":0.5", 140) / broad, 0.97, 1.03);
    assert_between(width_of(LOADED("flat") ",\"lean_y\":0.5", 140) / broad, 0.1, 0.25);
}

static void a_flat_brush_follows_the_stroke_and_has_square_ends(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(300, 1080);
    draw_stroke(sheet, 1, LOADED("flat"), LINE(60, 100, 240, 100), 0.5, 3);
    draw_stroke(sheet, 1, LOADED("flat"), LINE(100, 200, 100, 400), 0.5, 25);
    draw_stroke(sheet, 1, LOADED("flat"), LINE(200, 500, 200, 500), 0.5, 1);
    assert_int_equal(count_dark(sheet, BOX(232, 70, 242, 130), 140), 10 * 60); // its corners are filled
    assert_int_equal(count_dark(sheet, BOX(250, 0, 300, 200), 140), 0);        // and it has no round cap
    assert_int_equal(count_dark(sheet, BOX(70, 200, 130, 400), 140), 60 * 200);
    assert_between(count_dark(sheet, BOX(150, 450, 250, 550), 140), 500, 1000); // a tap prints its edge
    sheet_destroy(sheet);
}

// The lengths of the runs of paint along every row.
static void measure_runs(struct sheet *sheet, int *count, int *longest)
{
    struct sheet_field wet = read_field(sheet, "wet");
    *count = *longest = 0;
    for (int i = 0, run = 0; i < wet.width * wet.height; i++) {
        run = wet.values[i] > 0 ? run + 1 : 0;
        *count += run == 1;
        *longest = run > *longest ? run : *longest;
    }
    free(wet.values);
}

static void spatter_throws_separate_wet_drops_that_differ_from_stroke_to_stroke(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(500, 1080);
    const struct compute_box band = BOX(0, 120, 500, 280);
    int runs, longest;
    draw_stroke(sheet, 1, LOADED("spatter"), LINE(80, 200, 420, 200), 0.5, 10);
    measure_runs(sheet, &runs, &longest);
    assert_between(runs, 200, 2000);
    assert_between(longest, 6, 35);
    int first = count_dark(sheet, band, 140);
    assert_between(first / (400.0 * 120), 0.01, 0.15);
    assert_int_equal(count_dark(sheet, BOX(0, 0, 500, 1080), 140), first);
    draw_stroke(sheet, 1, LOADED("spatter"), LINE(80, 200, 420, 200), 0.5, 10);
    assert_between((double)count_dark(sheet, band, 140) / first, 1.4, 2.8);
    apply_op(sheet, 1, "undo");
    apply_op(sheet, 1, "undo");
    assert_between(field_sum(sheet, "pigment", EVERYWHERE), 0, 0);
    sheet_destroy(sheet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_rigger_and_the_smallest_round_brush_draw_fine_lines),
        cmocka_unit_test(a_stylus_on_its_side_widens_the_pencil_and_the_brush),
        cmocka_unit_test(a_flat_brush_is_broad_across_its_lean_and_thin_along_it),
        cmocka_unit_test(a_flat_brush_follows_the_stroke_and_has_square_ends),
        cmocka_unit_test(spatter_throws_separate_wet_drops_that_differ_from_stroke_to_stroke),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
