// Colouring in a pen outline, and a pen on wet paper.
#include <math.h>

#include "ink/scene.h"
#include "support/test.h"

static const struct variant VARIANTS[] = {
    {160, 120, 0, .size = 0.5, .speed = 12},
    {160, 400, 90, .size = 0.3, .speed = 4, .pause = 120},
    {160, 680, 200, .size = 0.4, .speed = 25},
    {160, 960, 180, .size = 0.45, .speed = 10, .in_one_tick = true},
};

// One zigzag stroke fills a box, and goes over its outline on every side.
static struct photo colour_boxes(const char *tool, bool outlined)
{
    static const struct line SIDES[] = {
        {-60, -50, 60, -50}, {60, -50, 60, 50}, {60, 50, -60, 50}, {-60, 50, -60, -50}};
    static const struct point ZIGZAG[] = {{-55, -45}, {55, -40}, {-55, -15}, {55, 0},
                                          {-55, 15},  {55, 40},  {-55, 45}};
    struct sheet *sheet = new_scene(320);
    EACH_VARIANT (v, VARIANTS)
        for (int side = 0; outlined && side < COUNT_OF(SIDES); side++)
            rule_line(sheet, v, 0.5, SIDES[side]);
    wait_until_dry(sheet);
    EACH_VARIANT (v, VARIANTS) {
        advance_ticks(sheet, v->pause);
        paint_path(sheet, v, tool, ZIGZAG, COUNT_OF(ZIGZAG));
    }
    return finish_scene(sheet);
}

// Yellow shows dirt most. It is compared with the same strokes on paper that has no outline.
static void colour_10_pixels_from_a_dry_line_is_under_10_percent_darker(void **state)
{
    (void)state;
    static const struct area INSIDE[] = {
        {-40, -41, 40, -39}, {49, -30, 51, 30}, {-40, 39, 40, 41}, {-51, -30, -49, 30}};
    struct photo outlined = colour_boxes(LOADED(LEMON, 0.5), true),
                 plain = colour_boxes(LOADED(LEMON, 0.5), false);
    EACH_VARIANT (v, VARIANTS) {
        double darker = 0;
        for (int side = 0; side < COUNT_OF(INSIDE); side++)
            darker = fmax(darker, 1 - exp(density_in(&plain, v, INSIDE[side]) -
                                          density_in(&outlined, v, INSIDE[side])));
        assert_between(darker, 0, 0.1);
        assert_between(channel_densities_in(&outlined, v, AREA(-40, -40, 40, 40)).blue, 0.5, INFINITY);
        assert_between(profile_most(density_profile(&outlined, v, AREA(-40, 45, 40, 55))), 3, INFINITY);
    }
    photo_free(&outlined);
    photo_free(&plain);
}

// Each line runs from dry paper into clean water. It has bloomed where ink shows 6 to 10 pixels from it.
static void a_pen_on_wet_paper_blooms(void **state)
{
    (void)state;
    struct sheet *sheet = new_scene(320);
    EACH_VARIANT (v, VARIANTS) {
        lay_wash(sheet, v, CLEAN, AREA(-40, -50, 110, 50));
        advance_ticks(sheet, v->pause);
        paint_line(sheet, v, "\"tool\":\"pen\"", LINE(-110, 0, 80, 0));
    }
    struct photo photo = finish_scene(sheet);
    EACH_VARIANT (v, VARIANTS) {
        assert_between(density_in(&photo, v, AREA(10, 6, 60, 10)), 5 * VISIBLE, INFINITY);
        assert_between(density_in(&photo, v, AREA(-100, 6, -60, 10)), 0, 0);
    }
    photo_free(&photo);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_10_pixels_from_a_dry_line_is_under_10_percent_darker),
        cmocka_unit_test(a_pen_on_wet_paper_blooms),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
