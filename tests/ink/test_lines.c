// Lines: their width, their smoothness, and their independence of how the samples arrive.
#include <math.h>
#include <stdlib.h>

#include "ink/scene.h"
#include "support/test.h"

// The width of a dark, level line at column x, from how much of the paper's light it takes.
static double width_at(struct sheet *sheet, int x, int y)
{
    const double INK = 27;
    double paper = mean_colour(sheet, BOX(x, y + 20, x + 4, y + 44)).green;
    return 24 * (paper - mean_colour(sheet, BOX(x, y - 12, x + 4, y + 12)).green) / (paper - INK);
}

static void a_pen_line_is_four_pixels_wide_without_beads(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(300, 360);
    draw_stroke(sheet, 1, PEN, LINE(20, 100, 280, 100), 0.7, 5);
    double thinnest = INFINITY;
    double thickest = 0;
    for (int x = 40; x < 260; x += 7) {
        thinnest = fmin(thinnest, width_at(sheet, x, 100));
        thickest = fmax(thickest, width_at(sheet, x, 100));
    }
    assert_between(thinnest, 3.5, 4.6);
    assert_between(thickest, 3.5, 4.6);
    sheet_destroy(sheet);
}

static const struct variant PEN_STROKES[] = {
    {64, 100, 0, .size = 0.5, .speed = 6},
    {64, 250, 90, .size = 0.25, .speed = 2},
    {64, 400, 215, .size = 0.8, .speed = 25},
    {64, 550, 160, .size = 0.5, .speed = 12, .in_one_tick = true},
};

static struct photo dry_lines(int model)
{
    struct sheet *sheet = new_scene(128);
    apply_event(sheet, 1, "set", "\"model\":%d", model);
    EACH_VARIANT (v, PEN_STROKES)
        paint_line(sheet, v, "\"tool\":\"pen\"", LINE(-55, 0, 55, 0));
    return finish_scene(sheet);
}

// The pixels of paper that a line hides, by how much light it takes.
static double covered_width(struct profile across)
{
    double width = 0;
    for (int i = 0; i < across.count; i++)
        width += 1 - exp(-across.values[i]);
    return width;
}

static void a_dry_pen_line_is_as_dark_and_as_wide_as_in_model_1(void **state)
{
    (void)state;
    struct photo then = dry_lines(1), now = dry_lines(2);
    EACH_VARIANT (v, PEN_STROKES) {
        struct area across = AREA(-30, -10, 30, 10);
        struct profile old = density_profile(&then, v, across), line = density_profile(&now, v, across);
        assert_between(profile_most(line) / profile_most(old), 0.95, 1.1);
        assert_between(covered_width(line) / covered_width(old), 0.95, 1.05);
    }
    photo_free(&then);
    photo_free(&now);
}

static void a_line_reaches_its_newest_sample_before_any_step(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(300, 360);
    begin_stroke(sheet, 1, PEN, LINE(20, 100, 280, 200), 0.7, 90);
    assert_between(mean_colour(sheet, BOX(279, 199, 281, 201)).green, 0, 90);
    sheet_destroy(sheet);
}

static void a_tap_gives_a_dot_and_stray_events_nothing(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(100, 360);
    apply_event(sheet, 1, "move", "\"x\":20,\"y\":20");
    apply_op(sheet, 1, "up");
    apply_op(sheet, 1, "cancel");
    assert_true(sheet_at_rest(sheet));
    apply_event(sheet, 1, "down", PEN ",\"x\":50,\"y\":50,\"pressure\":0.7,\"ms\":0");
    apply_event(sheet, 1, "down", PEN ",\"x\":50,\"y\":150,\"pressure\":0.7,\"ms\":0"); // ends the first
    apply_op(sheet, 1, "up");
    assert_between(mean_colour(sheet, BOX(49, 49, 51, 51)).green, 0, 50);
    assert_between(mean_colour(sheet, BOX(49, 149, 51, 151)).green, 0, 50);
    assert_between(field_sum(sheet, "pigment", BOX(0, 56, 100, 144)), 0, 0);
    sheet_destroy(sheet);
}

// Three quarters of a circle in a quarter of a second, with `bunch` samples arriving in each tick.
static struct sheet *arc(const char *tool, int samples, int bunch, int spike_at)
{
    struct sheet *sheet = new_sheet(300, 360);
    for (int i = 0; i <= samples; i++) {
        double angle = 1.5 * M_PI * i / samples;
        apply_event(sheet, 1, i ? "move" : "down", "%s%s\"x\":%f,\"y\":%f,\"ms\":%f,\"pressure\":%f",
                    i ? "" : tool, i ? "" : ",", 150 + 100 * cos(angle), 180 + 100 * sin(angle),
                    250.0 * i / samples, i == spike_at ? 1 : 0.4);
        if (i % bunch == 0)
            advance_ticks(sheet, bunch == 1 ? 1 : 30);
    }
    apply_op(sheet, 1, "up");
    return sheet;
}

// How far the middle of the arc's line strays from the circle, after its first two samples at 60 a second.
static double worst_stray(struct sheet *sheet)
{
    struct picture picture = sheet_picture(sheet);
    double sums[40] = {0};
    double weights[40] = {0};
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++) {
            int part = (int)(20 * (1 + atan2(179.5 - y, 149.5 - x) / M_PI)) % 40;
            double darkness = fmax(220.0 - (picture.pixels[y * picture.stride + x] >> 8 & 255), 0);
            sums[part] += darkness * (hypot(x - 149.5, y - 179.5) - 100);
            weights[part] += darkness;
        }
    double worst = 0;
    for (int part = 4; part < 30; part++) {
        assert_true(weights[part] > 0);
        worst = fmax(worst, fabs(sums[part] / weights[part]));
    }
    sheet_destroy(sheet);
    return worst;
}

static void a_fast_curve_is_round_at_60_and_240_samples_a_second(void **state)
{
    (void)state;
    assert_between(worst_stray(arc(PEN, 15, 1, -1)), 0, 0.3); // straight chords would stray by 1.2
    assert_between(worst_stray(arc(PEN, 60, 1, -1)), 0, 0.3);
}

static double pigment_ratio(struct sheet *a, struct sheet *b)
{
    double ratio = field_sum(a, "pigment", EVERYWHERE) / field_sum(b, "pigment", EVERYWHERE);
    sheet_destroy(a);
    sheet_destroy(b);
    return ratio;
}

static void the_rate_of_samples_does_not_change_the_weight_of_a_line(void **state)
{
    (void)state;
    assert_between(pigment_ratio(arc(PEN, 60, 99, -1), arc(PEN, 15, 99, -1)), 0.95, 1.05);
    assert_between(pigment_ratio(arc(PAINT("#446bb8"), 60, 99, -1), arc(PAINT("#446bb8"), 15, 99, -1)), 0.95,
                   1.05);
}

static void bunched_samples_give_the_same_line_and_no_blot(void **state)
{
    (void)state;
    struct sheet *even = arc(PEN, 15, 1, -1);
    struct sheet *bunched = arc(PEN, 15, 6, -1);
    assert_int_equal(count_differences(even, bunched, EVERYWHERE), 0);
    sheet_destroy(even);
    sheet_destroy(bunched);
    assert_between(pigment_ratio(arc(PAINT("#446bb8"), 15, 6, -1), arc(PAINT("#446bb8"), 15, 1, -1)), 0.97,
                   1.03);
}

static void one_spike_of_pressure_leaves_no_blot(void **state)
{
    (void)state;
    for (int spike_at = 0; spike_at <= 7; spike_at += 7)
        assert_between(
            pigment_ratio(arc(PAINT("#446bb8"), 15, 99, spike_at), arc(PAINT("#446bb8"), 15, 99, -1)), 1,
            1.05);
}

static void a_dry_brush_does_not_start_with_a_solid_disc(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(300, 360);
    apply_event(sheet, 1, "down", PAINT("#446bb8") ",\"water\":0.3,\"x\":50,\"y\":100,\"pressure\":0.7");
    for (int x = 66; x < 280; x += 16) {
        advance_ticks(sheet, 1);
        apply_event(sheet, 1, "move", "\"x\":%d,\"y\":100", x);
    }
    double start = field_sum(sheet, "pigment", BOX(35, 85, 65, 115));
    assert_between(start / (field_sum(sheet, "pigment", BOX(100, 85, 250, 115)) / 5), 0.8, 1.2);
    sheet_destroy(sheet);
}

static double blot_of(bool timed, int rest_ms, uint32_t ticks)
{
    struct sheet *sheet = new_sheet(60, 360);
    apply_event(sheet, 1, "down", PEN ",\"x\":30,\"y\":30%s", timed ? ",\"ms\":0" : "");
    for (int ms = 50; ms <= rest_ms; ms += 50)
        apply_event(sheet, 1, "move", "\"x\":30,\"y\":30,\"ms\":%d", ms);
    advance_ticks(sheet, ticks);
    double pigment = field_sum(sheet, "pigment", EVERYWHERE);
    sheet_destroy(sheet);
    return pigment;
}

static void a_pen_pools_by_its_own_clock_or_else_by_ticks_for_a_while(void **state)
{
    (void)state;
    double dot = blot_of(true, 200, 0);
    assert_between(blot_of(true, 200, 300) / dot, 1, 1);
    assert_between(blot_of(true, 2000, 0) / dot, 3, 12);
    assert_between(blot_of(false, 0, 15) / blot_of(false, 0, 0), 1, 1);
    assert_between(blot_of(false, 0, 120) / dot, 3, 12);
    assert_between(blot_of(false, 0, 4000000000U) / blot_of(false, 0, 200), 1, 1);
}

static void strokes_may_come_from_far_off_the_smallest_sheet(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(16, 16);
    draw_stroke(sheet, 1, PAINT("#446bb8"), LINE(-1e5, 1e5, -5e4, 1e5), 1, 1e4);
    assert_true(sheet_at_rest(sheet));
    draw_stroke(sheet, 1, PEN, LINE(-1e5, 8.5, 1e5, 8.5), 1, 1e6);
    assert_between(mean_colour(sheet, BOX(0, 8, 16, 9)).green, 0, 150);
    sheet_destroy(sheet);
}

static void one_open_stroke_too_many_ends_the_oldest(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(100, 360);
    for (uint32_t who = 0; who <= 256; who++)
        apply_event(sheet, who, "down", PEN ",\"x\":10,\"y\":%d", who == 0 ? 50 : 150);
    apply_event(sheet, 0, "move", "\"x\":90,\"y\":50");
    apply_event(sheet, 1, "move", "\"x\":90,\"y\":150");
    assert_between(field_sum(sheet, "pigment", BOX(20, 0, 100, 100)), 0, 0);
    assert_between(mean_colour(sheet, BOX(20, 149, 80, 151)).green, 0, 50);
    sheet_destroy(sheet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pen_line_is_four_pixels_wide_without_beads),
        cmocka_unit_test(a_dry_pen_line_is_as_dark_and_as_wide_as_in_model_1),
        cmocka_unit_test(a_line_reaches_its_newest_sample_before_any_step),
        cmocka_unit_test(a_tap_gives_a_dot_and_stray_events_nothing),
        cmocka_unit_test(a_fast_curve_is_round_at_60_and_240_samples_a_second),
        cmocka_unit_test(the_rate_of_samples_does_not_change_the_weight_of_a_line),
        cmocka_unit_test(bunched_samples_give_the_same_line_and_no_blot),
        cmocka_unit_test(one_spike_of_pressure_leaves_no_blot),
        cmocka_unit_test(a_dry_brush_does_not_start_with_a_solid_disc),
        cmocka_unit_test(a_pen_pools_by_its_own_clock_or_else_by_ticks_for_a_while),
        cmocka_unit_test(strokes_may_come_from_far_off_the_smallest_sheet),
        cmocka_unit_test(one_open_stroke_too_many_ends_the_oldest),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
