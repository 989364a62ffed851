// Lifting paint, wet and dry, and the edges of marks that are made in a wash.
#include <math.h>

#include "ink/scene.h"
#include "support/test.h"

static const struct variant VARIANTS[] = {
    {128, 130, 0, .size = 0.35, .speed = 6, .pause = 30},
    {128, 400, 90, .size = 0.25, .speed = 14, .pause = 240},
    {128, 670, 200, .size = 0.3, .speed = 3, .pause = 120},
    {128, 940, 180, .size = 0.3, .speed = 8, .in_one_tick = true, .pause = 60},
};

enum { SHEET_WIDTH = 256 };

static const struct area WASH = {-100, -90, 100, 90};
static const struct line MARK = {-45, 0, 45, 0};

// Each mark is made once its wash has stood for `ticks` and the variant's pause. With no tool, none is made.
static struct photo mark_washes(const char *wash, const char *tool, uint32_t ticks)
{
    struct sheet *sheet = new_scene(SHEET_WIDTH);
    EACH_VARIANT (v, VARIANTS) {
        lay_wash(sheet, v, wash, WASH);
        advance_ticks(sheet, ticks + v->pause);
        if (tool)
            paint_line(sheet, v, tool, MARK);
    }
    return finish_scene(sheet);
}

// The share of the density that a sponge has taken, outwards from the middle of its mark. Comparing with an
// untouched wash divides out the paint's grain.
static struct profile lifted_share(const struct photo *sponged, const struct photo *untouched,
                                   const struct variant *v, double x0, double x1)
{
    struct area strip = AREA(x0, 0, x1, 75);
    struct profile share = density_profile(sponged, v, strip), wash = density_profile(untouched, v, strip);
    for (int i = 0; i < share.count; i++)
        share.values[i] = 1 - share.values[i] / wash.values[i];
    return share;
}

// A light line, a dark line or a speck makes a mark stronger again on the way out. It is sought in narrow
// strips, since such a line wanders.
enum { STRIP = 3, STRIPS = 20 };

static void a_cloud_sponged_from_wet_paint_fades_over_15_pixels_without_reversal(void **state)
{
    (void)state;
    struct photo clouds = mark_washes(LOADED(CERULEAN, 0.7), SPONGE, 0),
                 sky = mark_washes(LOADED(CERULEAN, 0.7), NULL, 0);
    EACH_VARIANT (v, VARIANTS) {
        struct profile cloud = lifted_share(&clouds, &sky, v, -30, 30);
        double most = profile_most(cloud), reversal = 0;
        for (int x = -30; x < -30 + STRIP * STRIPS; x += STRIP)
            reversal += profile_rise(lifted_share(&clouds, &sky, v, x, x + STRIP)) / STRIPS;
        assert_between(most, 0.4, 1);
        assert_between(profile_fade(cloud, 0.9 * most, 0.1 * most), 15, 60);
        assert_between(reversal / most, 0, 0.1);
    }
    photo_free(&clouds);
    photo_free(&sky);
}

// The wash has lost its shine. Neither paint granulates.
static void a_damp_brush_leaves_no_outline_and_no_specks(void **state)
{
    (void)state;
    struct photo photo = mark_washes(LOADED(GAMBOGE, 0.3), LOADED(ROSE, 0.9) ",\"water\":0.5", 660);
    EACH_VARIANT (v, VARIANTS) {
        double reversal = 0;
        for (int x = -30; x < -30 + STRIP * STRIPS; x += STRIP)
            reversal += profile_rise(density_profile(&photo, v, AREA(x, 0, x + STRIP, 75))) / STRIPS;
        assert_between(reversal / density_in(&photo, v, AREA(-30, -5, 30, 5)), 0, 0.1);
    }
    photo_free(&photo);
}

// Eleven scrubs with clean water, and then a sponge.
static void check_lifting(const char *paint, double least_lost, double most_lost)
{
    struct sheet *sheet = new_scene(SHEET_WIDTH);
    EACH_VARIANT (v, VARIANTS)
        lay_wash(sheet, v, paint, AREA(-100, -60, 100, 60));
    wait_until_dry(sheet);
    struct photo before = take_photo(sheet);
    EACH_VARIANT (v, VARIANTS) {
        scrub_line(sheet, v, CLEAN, MARK, 11);
        advance_ticks(sheet, v->pause / 4);
        scrub_line(sheet, v, SPONGE, MARK, 4);
    }
    struct photo after = finish_scene(sheet);
    EACH_VARIANT (v, VARIANTS) {
        struct area middle = AREA(-25, -10, 25, 10);
        assert_between(1 - density_in(&after, v, middle) / density_in(&before, v, middle), least_lost,
                       most_lost);
    }
    photo_free(&before);
    photo_free(&after);
}

static void a_dry_granulating_paint_loses_60_percent_and_rose_stains(void **state)
{
    (void)state;
    check_lifting(LOADED(ULTRAMARINE, 0.6), 0.6, 1);
    check_lifting(LOADED(ROSE, 0.6), 0, 0.35);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cloud_sponged_from_wet_paint_fades_over_15_pixels_without_reversal),
        cmocka_unit_test(a_damp_brush_leaves_no_outline_and_no_specks),
        cmocka_unit_test(a_dry_granulating_paint_loses_60_percent_and_rose_stains),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
