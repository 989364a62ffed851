// Clean water over a dry pen line: how much of the line stays, and the colour of what leaves it.
#include <math.h>

#include "ink/scene.h"
#include "support/test.h"

static const struct variant VARIANTS[] = {
    {160, 130, 0, .size = 0.25, .speed = 4},
    {160, 390, 90, .size = 0.35, .speed = 10, .pause = 120},
    {160, 660, 215, .size = 0.15, .speed = 20},
    {160, 930, 180, .size = 0.3, .speed = 7, .in_one_tick = true},
};

// Each line lies along the x axis. The brush runs along it, or crosses it.
static const struct line PEN_LINE = {-90, 0, 90, 0}, ALONG = {-80, 0, 80, 0}, ACROSS = {0, -60, 0, 70};
static const struct area MIDDLE = {-10, -8, 10, 8};

struct melted {
    struct photo before, after;
};

static struct melted melt_lines(double pen_size, struct line path, int passes)
{
    struct sheet *sheet = new_scene(320);
    EACH_VARIANT (v, VARIANTS)
        rule_line(sheet, v, pen_size, PEN_LINE);
    wait_until_dry(sheet);
    struct photo before = take_photo(sheet);
    EACH_VARIANT (v, VARIANTS) {
        advance_ticks(sheet, v->pause);
        scrub_line(sheet, v, CLEAN, path, passes);
    }
    return (struct melted){before, finish_scene(sheet)};
}

static void melted_free(struct melted *melted)
{
    photo_free(&melted->before);
    photo_free(&melted->after);
}

static double core_density(const struct photo *photo, const struct variant *v)
{
    return profile_most(density_profile(photo, v, MIDDLE));
}

// The most that the density falls from one pixel to the next, as a share of the core's.
static double sharpness(const struct photo *photo, const struct variant *v)
{
    return profile_steepest_fall(density_profile(photo, v, MIDDLE), 1) / core_density(photo, v);
}

static void one_pass_leaves_40_to_80_percent_and_softens_the_edge(void **state)
{
    (void)state;
    for (int across = 0; across <= 1; across++) {
        struct melted lines = melt_lines(0.5, across ? ACROSS : ALONG, 1);
        EACH_VARIANT (v, VARIANTS) {
            assert_between(core_density(&lines.after, v) / core_density(&lines.before, v), 0.4, 0.8);
            assert_between(sharpness(&lines.after, v) / sharpness(&lines.before, v), 0, 0.9);
        }
        melted_free(&lines);
    }
}

// A yellow ghost would absorb more blue than red and green.
static void five_scrubs_leave_a_grey_ghost_of_35_percent_or_less(void **state)
{
    (void)state;
    for (int thin = 0; thin <= 1; thin++) {
        struct melted lines = melt_lines(thin ? 0.25 : 0.5, thin ? ALONG : ACROSS, 5);
        EACH_VARIANT (v, VARIANTS) {
            assert_between(core_density(&lines.after, v) / core_density(&lines.before, v), 0.03, 0.35);
            struct rgb ghost = channel_densities_in(&lines.after, v, AREA(-10, -1, 10, 1));
            assert_between(ghost.blue / ghost.green, 0.6, 1.05);
            assert_between(ghost.red / ghost.green, 0.85, 1.2);
        }
        melted_free(&lines);
    }
}

// The hatching has merged once the gaps are at least half as dense as the lines.
static void hatching_12_pixels_apart_merges_into_tone(void **state)
{
    (void)state;
    struct sheet *sheet = new_scene(320);
    EACH_VARIANT (v, VARIANTS)
        for (int y = -60; y <= 60; y += 12)
            rule_line(sheet, v, 0.5, LINE(-40, y, 40, y));
    wait_until_dry(sheet);
    EACH_VARIANT (v, VARIANTS) {
        advance_ticks(sheet, v->pause);
        scrub_line(sheet, v, CLEAN, LINE(0, -70, 0, 70), 5);
    }
    struct photo photo = finish_scene(sheet);
    EACH_VARIANT (v, VARIANTS) {
        struct profile tone = density_profile(&photo, v, AREA(-10, -30, 10, 30));
        assert_between(profile_least(tone) / profile_most(tone), 0.5, 1);
    }
    photo_free(&photo);
}

// In degrees, for a wash that absorbs blue least: 180 is cyan, and 240 is the blue at which violet begins.
static double hue_of(struct rgb densities)
{
    return 240 +
           60 * (densities.green - densities.red) / (fmax(densities.red, densities.green) - densities.blue);
}

// One pass goes through a patch of hatching and on. The fringe is where its wash has faded to a fifth.
static void the_wash_is_blue_grey_and_turns_towards_violet_at_its_fringe(void **state)
{
    (void)state;
    struct sheet *sheet = new_scene(320);
    EACH_VARIANT (v, VARIANTS)
        for (int y = -80; y <= -56; y += 12)
            rule_line(sheet, v, 0.5, LINE(-40, y, 40, y));
    wait_until_dry(sheet);
    EACH_VARIANT (v, VARIANTS)
        paint_line(sheet, v, CLEAN, LINE(0, -85, 0, 105));
    struct photo photo = finish_scene(sheet);
    EACH_VARIANT (v, VARIANTS) {
        struct profile tail = profile_smoothed(density_profile(&photo, v, AREA(-10, -50, 10, 120)), 4);
        double y = -50 + profile_fade(tail, INFINITY, tail.values[0] / 5);
        struct rgb wash = channel_densities_in(&photo, v, AREA(-10, -50, 10, -40));
        struct rgb fringe = channel_densities_in(&photo, v, AREA(-10, y - 5, 10, y + 15));
        assert_between(wash.blue / wash.green, 0.55, 0.9); // a saturated colour would have less, and grey 1
        assert_between(hue_of(wash), 200, 230);
        assert_between(fringe.green, 2 * VISIBLE, wash.green);
        assert_between(hue_of(fringe) - hue_of(wash), 3, 90);
    }
    photo_free(&photo);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_pass_leaves_40_to_80_percent_and_softens_the_edge),
        cmocka_unit_test(five_scrubs_leave_a_grey_ghost_of_35_percent_or_less),
        cmocka_unit_test(hatching_12_pixels_apart_merges_into_tone),
        cmocka_unit_test(the_wash_is_blue_grey_and_turns_towards_violet_at_its_fringe),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
