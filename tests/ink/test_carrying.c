// What a brush carries: the tail that it pulls out of a line or a wash, and a load that runs out.
#include <math.h>

#include "ink/scene.h"
#include "sheet/ink/ink.h"
#include "support/test.h"

// The paint lies along the x axis, and the brush pulls it down the y axis.
static const struct variant VARIANTS[] = {
    {70, 80, 0, .size = 0.25, .speed = 4},
    {190, 1000, 180, .size = 0.35, .speed = 12, .pause = 90},
    {350, 80, 0, .size = 0.3, .speed = 8, .in_one_tick = true},
    {320, 1010, 200, .size = 0.05, .speed = 20, .pause = 30},
};

enum { SHEET_WIDTH = 448 };

static void pull_tail(struct sheet *sheet, const struct variant *v)
{
    advance_ticks(sheet, v->pause);
    paint_line(sheet, v, CLEAN, LINE(0, -20, 0, 6 * brush_width(v)));
}

// The tail starts at `from`. It fades steadily if it never darkens again by a tenth of its first density, and
// each brush-width of it is paler than the last but keeps a quarter of its density.
static void check_fade(const struct photo *photo, const struct variant *v, double from)
{
    double width = brush_width(v), densities[5];
    struct profile tail =
        profile_smoothed(density_profile(photo, v, AREA(-width / 4, from, width / 4, from + 5 * width)), 8);
    assert_between(profile_rise(tail) / profile_most(tail), 0, 0.1);
    for (int i = 0; i < COUNT_OF(densities); i++) {
        densities[i] =
            density_in(photo, v, AREA(-width / 4, from + i * width, width / 4, from + (i + 1) * width));
        if (i > 0)
            assert_between(densities[i] / densities[i - 1], 0.25, 0.95);
    }
}

static double five_widths_on(const struct photo *photo, const struct variant *v, double from)
{
    double width = brush_width(v), y = from + 5 * width;
    return density_in(photo, v, AREA(-width / 4, y - 8, width / 4, y + 8));
}

static struct photo tails_from_lines(void)
{
    struct sheet *sheet = new_scene(SHEET_WIDTH);
    EACH_VARIANT (v, VARIANTS)
        rule_line(sheet, v, 0.5, LINE(-50, 0, 50, 0));
    wait_until_dry(sheet);
    EACH_VARIANT (v, VARIANTS)
        pull_tail(sheet, v);
    return finish_scene(sheet);
}

static void a_tail_from_a_pen_line_fades_steadily(void **state)
{
    (void)state;
    struct photo photo = tails_from_lines();
    EACH_VARIANT (v, VARIANTS)
        check_fade(&photo, v, 6);
    photo_free(&photo);
}

static void a_tail_from_a_pen_line_shows_five_widths_on(void **state)
{
    (void)state;
    struct photo photo = tails_from_lines();
    EACH_VARIANT (v, VARIANTS)
        assert_between(five_widths_on(&photo, v, 0), VISIBLE / 2, INFINITY); // one line holds little ink
    photo_free(&photo);
}

static void a_tail_from_wet_paint_fades_steadily_and_shows_five_widths_on(void **state)
{
    (void)state;
    struct sheet *sheet = new_scene(SHEET_WIDTH);
    EACH_VARIANT (v, VARIANTS) {
        paint_line(sheet, v, LOADED(ULTRAMARINE, 0.7), LINE(-25, 0, 25, 0));
        pull_tail(sheet, v);
    }
    struct photo photo = finish_scene(sheet);
    EACH_VARIANT (v, VARIANTS) {
        check_fade(&photo, v, brush_width(v) / 2);
        assert_between(five_widths_on(&photo, v, brush_width(v) / 2), VISIBLE, INFINITY);
    }
    photo_free(&photo);
}

// In the units of the field `pigment`, for the sheet's only open stroke. A body below zero is grit,
// which that field leaves out.
static double pigment_in_brush(struct sheet *sheet)
{
    struct ink *ink = sheet->state;
    assert_int_equal(ink->strokes.count, 1);
    int slot = ink->strokes.all[0].reservoir.slot;
    float held[4];
    compute_download(ink->reservoirs.held, BOX(0, slot, 4, slot + 1), held, 4);
    return ((double)held[0] + held[1] + held[2] + fmaxf(held[3], 0)) / INK_COUNTS;
}

// Pulls a clean brush out of the paint, and weighs the paper and the brush three times on the way.
static void check_conservation(struct sheet *sheet, double speed)
{
    double laid = field_sum(sheet, "pigment", EVERYWHERE);
    begin_stroke(sheet, 1, CLEAN ",\"size\":0.3", LINE(64, 40, 64, 100), 0.6, speed);
    for (int y = 140; y <= 260; y += 60) {
        apply_event(sheet, 1, "move", "\"x\":64,\"y\":%d,\"ms\":%f", y,
                    (y - 40) / speed * 1000 / TICKS_PER_S);
        advance_ticks(sheet, 1);
        double in_brush = pigment_in_brush(sheet), on_paper = field_sum(sheet, "pigment", EVERYWHERE);
        assert_between(in_brush / laid, 0.02, 0.9);
        assert_between((on_paper + in_brush) / laid, 0.995, 1.005);
    }
    sheet_destroy(sheet);
}

static void pigment_is_conserved_between_brush_and_paper(void **state)
{
    (void)state;
    for (int speed = 4; speed <= 24; speed *= 6) {
        struct sheet *inked = new_scene(128), *painted = new_scene(128);
        for (int y = 70; y <= 94; y += 12)
            draw_stroke(inked, 1, "\"tool\":\"pen\"", LINE(30, y, 98, y), 0.6, 6);
        wait_until_dry(inked);
        check_conservation(inked, speed);
        draw_stroke(painted, 1, LOADED(ULTRAMARINE, 0.7) ",\"size\":0.3", LINE(54, 80, 74, 80), 0.6, 6);
        advance_ticks(painted, 1);
        check_conservation(painted, speed);
    }
}

// The share of an area's pixels that the paint has missed.
static double bare_share(const struct photo *photo, const struct variant *v, double y0, double y1)
{
    int bare = 0, count = 0;
    for (int y = (int)y0; y < y1; y++)
        for (int x = -8; x < 8; x++, count++)
            bare += density_in(photo, v, AREA(x, y, x + 1, y + 1)) < 0.1;
    return (double)bare / count;
}

// Strokes the length of the sheet, which is over twenty widths of these brushes.
static const struct variant LONG_STROKES[] = {
    {40, 40, 0, .size = 0.1, .speed = 6},
    {110, 1040, 180, .size = 0, .speed = 25},
    {180, 40, 0, .size = 0.05, .speed = 12, .in_one_tick = true},
};

static struct photo long_strokes(const char *tool)
{
    struct sheet *sheet = new_scene(224);
    EACH_VARIANT (v, LONG_STROKES)
        paint_line(sheet, v, tool, LINE(0, 0, 0, 1000));
    return finish_scene(sheet);
}

static void a_brush_does_not_run_out_by_default(void **state)
{
    (void)state;
    struct photo photo = long_strokes(LOADED(ROSE, 0.7));
    EACH_VARIANT (v, LONG_STROKES) {
        assert_between(bare_share(&photo, v, 0, 1000), 0, 0);
        assert_between(density_in(&photo, v, AREA(-8, 800, 8, 950)) /
                           density_in(&photo, v, AREA(-8, 50, 8, 200)),
                       0.9, 1.1);
    }
    photo_free(&photo);
}

static void a_brush_with_run_out_goes_from_solid_through_dry_brush_to_nothing(void **state)
{
    (void)state;
    struct photo photo = long_strokes(LOADED(ROSE, 0.7) ",\"run_out\":0.4");
    EACH_VARIANT (v, LONG_STROKES) {
        double empty = 5 / 0.4 * brush_width(v);
        assert_between(bare_share(&photo, v, 0, 0.15 * empty), 0, 0);
        assert_between(bare_share(&photo, v, 0.6 * empty, 0.8 * empty), 0.1, 0.9);
        assert_between(density_in(&photo, v, AREA(-20, empty, 20, 1000)), -0.001, 0.001);
    }
    photo_free(&photo);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tail_from_a_pen_line_fades_steadily),
        cmocka_unit_test(a_tail_from_a_pen_line_shows_five_widths_on),
        cmocka_unit_test(a_tail_from_wet_paint_fades_steadily_and_shows_five_widths_on),
        cmocka_unit_test(pigment_is_conserved_between_brush_and_paper),
        cmocka_unit_test(a_brush_does_not_run_out_by_default),
        cmocka_unit_test(a_brush_with_run_out_goes_from_solid_through_dry_brush_to_nothing),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
