// Strong paint, wet into wet: how dark it gets, and which colour shows.
#include <math.h>

#include "ink/scene.h"
#include "support/test.h"

static const struct variant VARIANTS[] = {
    {96, 130, 0, .size = 0.33, .speed = 8, .pause = 5},
    {96, 400, 90, .size = 0.2, .speed = 3, .pause = 40},
    {96, 670, 225, .size = 0.4, .speed = 20, .pause = 20},
    {96, 940, 180, .size = 0.3, .speed = 10, .in_one_tick = true},
};

enum { SHEET_WIDTH = 192 };

static const struct area MIDDLE = {-14, -14, 14, 14};
static const struct point STRAIGHT[] = {{-25, 0}, {25, 0}};

// The strokes alternate between two paints at full strength, and half of the variants begin with each.
static struct photo mix_darks(int strokes, const struct point *path, int count)
{
    struct sheet *sheet = new_scene(SHEET_WIDTH);
    EACH_VARIANT (v, VARIANTS)
        for (int stroke = 0; stroke < strokes; stroke++) {
            bool blue = (stroke + (v - VARIANTS)) % 2;
            paint_path(sheet, v, blue ? LOADED(ULTRAMARINE, 1) : LOADED(SIENNA, 1), path, count);
            advance_ticks(sheet, v->pause);
        }
    return finish_scene(sheet);
}

static void check_dark(const struct point *path, int count)
{
    struct photo photo = mix_darks(2, path, count);
    EACH_VARIANT (v, VARIANTS) {
        struct rgb dark = colour_in(&photo, v, MIDDLE);
        assert_between(fmax(fmax(dark.red, dark.green), dark.blue), 0, 55);
    }
    photo_free(&photo);
}

static void ultramarine_and_burnt_sienna_mixed_in_small_circles_reach_55(void **state)
{
    (void)state;
    struct point two_circles[25];
    for (int i = 0; i < COUNT_OF(two_circles); i++)
        two_circles[i] = (struct point){15 * cos(i * M_PI / 6), 15 * sin(i * M_PI / 6)};
    check_dark(two_circles, COUNT_OF(two_circles));
}

static void one_pass_each_of_ultramarine_and_burnt_sienna_reaches_55(void **state)
{
    (void)state;
    check_dark(STRAIGHT, COUNT_OF(STRAIGHT));
}

static void more_paint_never_lightens(void **state)
{
    (void)state;
    struct photo less = mix_darks(1, STRAIGHT, COUNT_OF(STRAIGHT));
    for (int strokes = 2; strokes <= 6; strokes++) {
        struct photo more = mix_darks(strokes, STRAIGHT, COUNT_OF(STRAIGHT));
        EACH_VARIANT (v, VARIANTS)
            assert_between(density_in(&more, v, MIDDLE) / density_in(&less, v, MIDDLE), 1, INFINITY);
        photo_free(&less);
        less = more;
    }
    photo_free(&less);
}

// Half of the variants scrub the blue into the yellow, and half the yellow into the blue.
static void blue_and_yellow_that_are_scrubbed_together_make_green(void **state)
{
    (void)state;
    struct point zigzag[13];
    for (int i = 0; i < COUNT_OF(zigzag); i++)
        zigzag[i] = (struct point){i % 2 ? 55 : -55, 9 * i - 54};
    struct sheet *sheet = new_scene(SHEET_WIDTH);
    EACH_VARIANT (v, VARIANTS) {
        const char *paints[] = {LOADED(LEMON, 0.5), LOADED(ULTRAMARINE, 0.5)};
        lay_wash(sheet, v, paints[(v - VARIANTS) % 2], AREA(-90, -90, 90, 90));
        paint_path(sheet, v, paints[1 - (v - VARIANTS) % 2], zigzag, COUNT_OF(zigzag));
    }
    struct photo photo = finish_scene(sheet);
    EACH_VARIANT (v, VARIANTS) {
        struct rgb mixture = colour_in(&photo, v, MIDDLE);
        assert_between(mixture.green / fmax(mixture.red, mixture.blue), 1.08, INFINITY);
    }
    photo_free(&photo);
}

// Vermilion is recognisable if red is clearly the strongest channel. In the green it is the weakest.
static void check_crossing(const char *vermilion, double least)
{
    struct sheet *sheet = new_scene(SHEET_WIDTH);
    EACH_VARIANT (v, VARIANTS) {
        lay_wash(sheet, v, LOADED(VIRIDIAN, 0.5), AREA(-90, -90, 90, 90));
        advance_ticks(sheet, v->pause);
        paint_line(sheet, v, vermilion, LINE(0, -100, 0, 100));
    }
    struct photo photo = finish_scene(sheet);
    EACH_VARIANT (v, VARIANTS) {
        struct rgb crossing = colour_in(&photo, v, MIDDLE);
        assert_between(crossing.red / fmax(crossing.green, crossing.blue), least, INFINITY);
    }
    photo_free(&photo);
}

static void full_strength_vermilion_across_a_wet_green_stays_red(void **state)
{
    (void)state;
    check_crossing(LOADED(VERMILION, 1), 1.15);
}

static void vermilion_across_a_wet_green_of_equal_strength_stays_red(void **state)
{
    (void)state;
    check_crossing(LOADED(VERMILION, 0.5), 1.07);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ultramarine_and_burnt_sienna_mixed_in_small_circles_reach_55),
        cmocka_unit_test(one_pass_each_of_ultramarine_and_burnt_sienna_reaches_55),
        cmocka_unit_test(more_paint_never_lightens),
        cmocka_unit_test(blue_and_yellow_that_are_scrubbed_together_make_green),
        cmocka_unit_test(full_strength_vermilion_across_a_wet_green_stays_red),
        cmocka_unit_test(vermilion_across_a_wet_green_of_equal_strength_stays_red),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
