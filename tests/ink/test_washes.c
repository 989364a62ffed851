// The classic effects of watercolour: flat washes, backruns, timing, glazes and eddies.
#include <math.h>
#include <stdlib.h>

#include "ink/scene.h"
#include "support/test.h"

static void a_flat_wash_of_overlapping_rows_has_no_stripes(void **state)
{
    (void)state;
    static const struct variant VARIANTS[] = {
        {160, 180, 0, .size = 0.5, .speed = 10, .pause = 60},
        {160, 540, 90, .size = 0.3, .speed = 4, .pause = 20},
        {160, 900, 180, .size = 0.4, .speed = 20, .in_one_tick = true, .pause = 40},
    };
    struct sheet *sheet = new_scene(320);
    EACH_VARIANT (v, VARIANTS) {
        int rows = (int)ceil(200 / (0.65 * brush_width(v)));
        for (int row = 0; row <= rows; row++) {
            double end = row % 2 ? -100 : 100, y = -100 + 200.0 * row / rows;
            paint_line(sheet, v, LOADED(ROSE, 0.5), LINE(-end, y, end, y));
            advance_ticks(sheet, v->pause);
        }
    }
    struct photo photo = finish_scene(sheet);
    EACH_VARIANT (v, VARIANTS) {
        struct profile tone = profile_smoothed(density_profile(&photo, v, AREA(-80, -100, 80, 100)), 3);
        struct profile broad = profile_smoothed(tone, (int)(0.33 * brush_width(v))); // over one row
        double stripes = 0;
        for (int i = 0; i < tone.count; i++)
            stripes = fmax(stripes, fabs(tone.values[i] / broad.values[i] - 1));
        assert_between(stripes, 0, 0.05);
    }
    photo_free(&photo);
}

// The mean density round the origin, for each radius.
static struct profile radial_profile(const struct photo *photo, const struct variant *v, int radius)
{
    enum { RAYS = 36 };
    struct profile mean = {.count = radius};
    for (int i = 0; i < RAYS; i++) {
        struct variant ray = {.x = v->x, .y = v->y, .degrees = 360.0 * i / RAYS};
        struct profile along = density_profile(photo, &ray, AREA(-1, 0, 1, radius));
        for (int r = 0; r < radius; r++)
            mean.values[r] += along.values[r] / RAYS;
    }
    return mean;
}

static void water_dropped_into_a_drying_wash_makes_a_pale_backrun_with_a_dark_edge(void **state)
{
    (void)state;
    static const struct variant VARIANTS[] = {{128, 150, .size = 0.25, .pause = 620},
                                              {128, 450, .size = 0.15, .pause = 720}};
    struct sheet *sheet = new_scene(256);
    EACH_VARIANT (v, VARIANTS) {
        lay_wash(sheet, v, LOADED(ROSE, 0.7), AREA(-110, -110, 110, 110));
        advance_ticks(sheet, v->pause);
        paint_path(sheet, v, CLEAN, &(struct point){0, 0}, 1);
    }
    struct photo photo = finish_scene(sheet);
    EACH_VARIANT (v, VARIANTS) {
        struct profile tone = profile_smoothed(radial_profile(&photo, v, 85), 1);
        double wash = tone.values[tone.count - 1];
        assert_between(density_in(&photo, v, AREA(-8, -8, 8, 8)) / wash, 0, 0.85);
        assert_between(profile_most(tone) / wash, 1.05, 2);
    }
    photo_free(&photo);
}

static void the_later_a_mark_is_made_in_a_wash_the_crisper_it_dries(void **state)
{
    (void)state;
    static const struct variant VARIANTS[] = {
        {128, 130, .size = 0.1, .speed = 6, .pause = 10},
        {128, 400, .size = 0.1, .speed = 6, .pause = 300},
        {128, 670, .size = 0.1, .speed = 6, .pause = 600},
        {128, 940, .size = 0.1, .speed = 6, .pause = 1500},
    };
    struct sheet *sheet = new_scene(256);
    EACH_VARIANT (v, VARIANTS) {
        lay_wash(sheet, v, CLEAN, AREA(-110, -100, 110, 100));
        advance_ticks(sheet, v->pause);
        paint_line(sheet, v, LOADED(ROSE, 0.9), LINE(-60, 0, 60, 0));
    }
    struct photo photo = finish_scene(sheet);
    double earlier = 80;
    EACH_VARIANT (v, VARIANTS) {
        struct profile tone = density_profile(&photo, v, AREA(-40, 0, 40, 90));
        double edge = profile_fade(tone, 0.8 * tone.values[0], 0.1 * tone.values[0]);
        assert_between(edge, 0, 0.9 * earlier);
        earlier = edge;
    }
    assert_between(earlier, 0, 3);
    photo_free(&photo);
}

// Where a band crosses a dry one, their densities add up, and the lower band keeps its edge.
static void a_glaze_adds_its_colour_and_leaves_the_dry_paint_in_place(void **state)
{
    (void)state;
    static const struct variant VARIANTS[] = {
        {128, 130, 0, .size = 0.35, .speed = 8},
        {128, 400, 135, .size = 0.25, .speed = 3},
        {128, 670, 270, .size = 0.3, .speed = 20, .in_one_tick = true},
    };
    struct sheet *sheet = new_scene(256);
    EACH_VARIANT (v, VARIANTS)
        paint_line(sheet, v, LOADED(CERULEAN, 0.5), LINE(-80, 0, 80, 0));
    wait_until_dry(sheet);
    struct photo lower = take_photo(sheet);
    EACH_VARIANT (v, VARIANTS)
        paint_line(sheet, v, LOADED(LEMON, 0.5), LINE(0, -90, 0, 90));
    struct photo both = finish_scene(sheet);
    EACH_VARIANT (v, VARIANTS) {
        struct area middle = AREA(-15, -15, 15, 15);
        double edge = brush_width(v) / 2;
        struct rgb blue = channel_densities_in(&lower, v, middle),
                   green = channel_densities_in(&both, v, middle);
        struct rgb yellow = channel_densities_in(&both, v, AREA(-15, -90, 15, -60));
        struct rgb beyond = channel_densities_in(&both, v, AREA(-15, edge + 4, 15, edge + 12));
        assert_between(green.red / (blue.red + yellow.red), 0.85, 1.15);
        assert_between(green.blue / (blue.blue + yellow.blue), 0.85, 1.15);
        assert_between((beyond.red - yellow.red) / blue.red, -0.1, 0.1);
    }
    photo_free(&lower);
    photo_free(&both);
}

// The fastest that the water turns, in radians a tick, half a second after a stroke through a pool.
static double fastest_eddy(struct sheet *sheet)
{
    advance_ticks(sheet, 30);
    struct sheet_field field = read_field(sheet, "velocity");
    double fastest = 0;
    for (int y = 0; y + 1 < field.height; y++)
        for (int x = 0; x + 1 < field.width; x++) {
            const float *here = field.values + 2 * (y * field.width + x), *below = here + 2 * field.width;
            fastest = fmax(fastest, fabsf((here[3] - here[1]) - (below[0] - here[0])) / (2 * 4));
        }
    free(field.values);
    return fastest;
}

static void circling_makes_eddies_and_a_straight_stroke_or_a_scrub_none(void **state)
{
    (void)state;
    for (int speed = 5; speed <= 15; speed += 10) {
        struct sheet *sheet = new_scene(384);
        struct variant hand = {192, 192, .size = 0.3, .speed = speed};
        lay_wash(sheet, &hand, LOADED(ROSE, 0.5), AREA(-180, -180, 180, 180));
        paint_line(sheet, &hand, CLEAN, LINE(-130, -60, 130, 60));
        assert_between(fastest_eddy(sheet), 0, 0);
        scrub_line(sheet, &hand, CLEAN, LINE(-80, 0, 80, 0), 5);
        assert_between(fastest_eddy(sheet), 0, 0);
        draw_circles(sheet, CLEAN ",\"size\":0.2", (struct circle){192, 192, 70}, 3, speed);
        assert_between(fastest_eddy(sheet), 0.01, 1);
        sheet_destroy(sheet);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_wash_of_overlapping_rows_has_no_stripes),
        cmocka_unit_test(water_dropped_into_a_drying_wash_makes_a_pale_backrun_with_a_dark_edge),
        cmocka_unit_test(the_later_a_mark_is_made_in_a_wash_the_crisper_it_dries),
        cmocka_unit_test(a_glaze_adds_its_colour_and_leaves_the_dry_paint_in_place),
        cmocka_unit_test(circling_makes_eddies_and_a_straight_stroke_or_a_scrub_none),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
