// Grading and softening wet paint with water, and wet bands that meet.
#include <math.h>

#include "ink/scene.h"
#include "support/test.h"

// Rows lie along the x axis, and follow each other down the y axis.
static void paint_row(struct sheet *sheet, const struct variant *v, const char *tool, int row, double y)
{
    double end = row % 2 ? -70 : 70;
    paint_line(sheet, v, tool, LINE(-end, y, end, y));
    advance_ticks(sheet, v->pause);
}

static struct profile tone_between(const struct photo *photo, const struct variant *v, double y0, double y1)
{
    return profile_smoothed(density_profile(photo, v, AREA(-50, y0, 50, y1)), 4);
}

// A white hole or a tendril would make the paint darken again in some narrow strip.
static double worst_rise(const struct photo *photo, const struct variant *v, double y0, double y1)
{
    double rise = 0;
    for (int x = -60; x < 60; x += 20)
        rise =
            fmax(rise, profile_rise(profile_smoothed(density_profile(photo, v, AREA(x, y0, x + 20, y1)), 8)));
    return rise;
}

static const struct variant GRADED[] = {
    {140, 70, 0, .size = 0.5, .speed = 10, .pause = 30},
    {420, 420, 180, .size = 0.4, .speed = 5, .pause = 10},
    {80, 630, 270, .size = 0.5, .speed = 12, .in_one_tick = true, .pause = 40},
    {470, 920, 90, .size = 0.55, .speed = 22, .pause = 60},
};

// A row of paint, and then 300 pixels of overlapping rows of water.
static struct photo grade_washes(void)
{
    struct sheet *sheet = new_scene(560);
    EACH_VARIANT (v, GRADED)
        for (int row = 0; row <= 6; row++)
            paint_row(sheet, v, row ? CLEAN : LOADED(ULTRAMARINE, 0.8), row, 50 * row);
    return finish_scene(sheet);
}

// A fade begins where the density falls below 95% of the darkest, and ends where it no longer shows.
static double fade_length(struct profile tone)
{
    return profile_fade(tone, 0.95 * profile_most(tone), VISIBLE);
}

static void a_graded_wash_fades_steadily(void **state)
{
    (void)state;
    struct photo photo = grade_washes();
    EACH_VARIANT (v, GRADED) {
        double top = 12 - brush_width(v) / 2; // inside the rim
        struct profile tone = tone_between(&photo, v, top, 330);
        double darkest = profile_most(tone);
        assert_between(profile_steepest_fall(tone, 20) / darkest, 0, 0.3);
        assert_between(worst_rise(&photo, v, top, 330) / darkest, 0, 0.1);
    }
    photo_free(&photo);
}

static void a_graded_wash_fades_over_180_pixels(void **state)
{
    (void)state;
    struct photo photo = grade_washes();
    EACH_VARIANT (v, GRADED) {
        struct profile tone = tone_between(&photo, v, 12 - brush_width(v) / 2, 330);
        double darkest = profile_most(tone);
        print_message("             from 90%% to 10%% = %g\n",
                      profile_fade(tone, 0.9 * darkest, 0.1 * darkest));
        // The rows of a brush that is narrower than the default overlap less, and so carry paint less far.
        assert_between(fade_length(tone), v->size >= 0.5 ? 180 : 150, 360);
    }
    photo_free(&photo);
}

static const struct variant BANDS[] = {
    {160, 70, 0, .size = 0.35, .speed = 6, .pause = 20},
    {230, 380, 90, .size = 0.5, .speed = 16, .pause = 90},
    {190, 700, 160, .size = 0.25, .speed = 10},
    {160, 1010, 180, .size = 0.4, .speed = 8, .in_one_tick = true, .pause = 30},
};

// One row, and then `rows` more of a second tool, this many brush-widths apart.
static struct photo paint_bands(const char *first, const char *second, int rows, double apart)
{
    struct sheet *sheet = new_scene(320);
    EACH_VARIANT (v, BANDS)
        for (int row = 0; row <= rows; row++)
            paint_row(sheet, v, row ? second : first, row, row * apart * brush_width(v));
    return finish_scene(sheet);
}

// The first row of water is half on the paint and half off it. No hard edge may be left, even at the water's.
static void check_softened_edge(int rows, double steepest)
{
    struct photo photo = paint_bands(LOADED(ULTRAMARINE, 0.8), CLEAN, rows, 0.5);
    EACH_VARIANT (v, BANDS) {
        double width = brush_width(v), top = 8 - width / 2, bottom = (0.7 + 0.5 * rows) * width;
        struct profile tone = tone_between(&photo, v, top, bottom);
        double darkest = profile_most(tone);
        assert_between(fade_length(tone) / width, 1, 2);
        assert_between(profile_steepest_fall(tone, (int)(width / 10)) / darkest, 0, steepest);
        assert_between(worst_rise(&photo, v, top, bottom) / darkest, 0, 0.1);
    }
    photo_free(&photo);
}

static void two_rows_of_water_soften_an_edge_over_one_brush_width(void **state)
{
    (void)state;
    check_softened_edge(2, 0.2);
}

static void one_row_of_water_softens_an_edge_over_one_brush_width(void **state)
{
    (void)state;
    check_softened_edge(1, 0.27); // a little paint reaches the far rim of the water
}

// The bands overlap by a quarter of their width. They have melted together if the change from one colour to
// the other takes twice that, and the overlap is no stripe.
static void neighbouring_wet_bands_melt_together(void **state)
{
    (void)state;
    struct photo photo = paint_bands(LOADED(ULTRAMARINE, 0.6), LOADED(GAMBOGE, 0.6), 1, 0.75);
    EACH_VARIANT (v, BANDS) {
        double width = brush_width(v), top = -0.35 * width, bottom = 1.1 * width;
        struct profile tone = tone_between(&photo, v, top, bottom);
        double blue = tone.values[0], yellow = tone.values[tone.count - 1], step = blue - yellow;
        assert_between(blue / yellow, 2, INFINITY);
        assert_between(profile_fade(tone, blue - 0.1 * step, yellow + 0.1 * step) / width, 0.5, 1.5);
        assert_between(profile_rise(tone) / blue, 0, 0.1);
    }
    photo_free(&photo);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_graded_wash_fades_steadily),
        cmocka_unit_test(a_graded_wash_fades_over_180_pixels),
        cmocka_unit_test(two_rows_of_water_soften_an_edge_over_one_brush_width),
        cmocka_unit_test(one_row_of_water_softens_an_edge_over_one_brush_width),
        cmocka_unit_test(neighbouring_wet_bands_melt_together),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
