// Colour as it reads in the picture: mixtures, the halo of ink, and white.
#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "ink/painting.h"
#include "support/test.h"

// The colour beside a line that a wet brush has crossed, as the share of each channel that it takes from the
// paper.
static struct rgb halo_of(const char *pen, double chroma)
{
    struct sheet *sheet = new_sheet(200, 360);
    struct rgb paper = mean_colour(sheet, BOX(106, 160, 140, 200));
    apply_event(sheet, 1, "set", "\"chroma\":%f", chroma);
    draw_stroke(sheet, 1, pen, LINE(100, 100, 100, 260), 0.7, 5);
    draw_stroke(sheet, 1, WATER, LINE(60, 180, 160, 180), 1, 3);
    wait_until_dry(sheet);
    struct rgb halo = mean_colour(sheet, BOX(106, 160, 140, 200));
    sheet_destroy(sheet);
    return (struct rgb){1 - halo.red / paper.red, 1 - halo.green / paper.green, 1 - halo.blue / paper.blue};
}

static void black_bleeds_blue_grey_and_plain_grey_without_chroma(void **state)
{
    (void)state;
    struct rgb halo = halo_of(PEN, 0.5);
    assert_between(halo.green, 0.05, 0.3);
    assert_between(halo.blue / halo.green, 0.5, 0.85);
    assert_between(halo.red / halo.green, 1, 1.25);
    struct rgb grey = halo_of(PEN, 0);
    assert_between(grey.blue / grey.green, 0.95, 1.05);
    assert_between(grey.red / grey.green, 0.95, 1.05);
}

static void a_coloured_pen_bleeds_its_own_colour_and_a_liner_none(void **state)
{
    (void)state;
    struct rgb red = halo_of(PEN ",\"color\":\"#e46342\"", 0.5);
    assert_between(red.green, 0.02, 0.6);
    assert_between(red.red / red.green, -0.3, 0.3);
    assert_between(halo_of("\"tool\":\"liner\",\"size\":1", 0.5).green, 0, 0);
    assert_between(halo_of("\"tool\":\"pencil\",\"size\":1", 0.5).green, 0, 0);
}

static void dark_over_fixed_white_reads_dark(void **state)
{
    (void)state;
    struct sheet *sheet = new_sheet(200, 360);
    flood_sheet(sheet, WATER ",\"load\":1,\"color\":\"#465164\"");
    wait_until_dry(sheet);
    draw_stroke(sheet, 1, WATER ",\"load\":1,\"color\":\"white\"", LINE(40, 180, 160, 180), 1, 6);
    draw_stroke(sheet, 1, PEN ",\"color\":\"white\"", LINE(40, 60, 160, 60), 1, 6);
    apply_op(sheet, 1, "fix");
    wait_until_dry(sheet);
    assert_between(mean_colour(sheet, BOX(60, 170, 140, 190)).green, 235, 255);
    assert_between(mean_colour(sheet, BOX(60, 59, 140, 61)).green, 235, 255);
    draw_stroke(sheet, 1, PEN, LINE(40, 180, 160, 180), 0.7, 5);
    assert_between(mean_colour(sheet, BOX(60, 179, 140, 181)).green, 0, 50);
    sheet_destroy(sheet);
}

// The dried colour of one or two strokes, wet into wet.
static struct rgb colour_of(const char *first, const char *second, double load)
{
    struct sheet *sheet = new_sheet(64, 360);
    for (int i = 0; i < (second ? 2 : 1); i++) {
        apply_event(
            sheet, 1, "down",
            "\"tool\":\"brush\",\"size\":1,\"x\":32,\"y\":180,\"pressure\":1,\"load\":%f,\"color\":\"%s\"",
            load, i ? second : first);
        apply_op(sheet, 1, "up");
    }
    wait_until_dry(sheet);
    struct rgb colour = mean_colour(sheet, BOX(0, 150, 64, 210));
    sheet_destroy(sheet);
    return colour;
}

static void blues_and_yellows_mix_green(void **state)
{
    (void)state;
    const char *const blues[] = {"#446bb8", "#5795be", "#2b4fa0", "#1e90ff", "#0000ff"};
    const char *const yellows[] = {"#f7dd54", "#f2d21b", "#ffd700", "#ffff00"};
    double least_green = INFINITY;
    for (int i = 0; i < COUNT_OF(blues); i++)
        for (int j = 0; j < COUNT_OF(yellows); j++) {
            struct rgb mix =
                (i + j) % 2 ? colour_of(blues[i], yellows[j], 0.5) : colour_of(yellows[j], blues[i], 0.5);
            least_green = fmin(least_green, mix.green / fmax(mix.red, mix.blue));
        }
    assert_between(least_green, 1.1, INFINITY);
}

static void a_full_brush_dries_to_the_colour_picked(void **state)
{
    (void)state;
    const int picks[] = {0xf7dd54, 0xf3b53d, 0xd0a358, 0xaa5d36, 0xe46342, 0xcc567c, 0x78559b, 0x446bb8,
                         0x5795be, 0x3e897a, 0x77903d, 0x465164, 0x808080, 0x2eaa3c, 0xc02020, 0xe0c0d0};
    double worst_error = 0;
    for (int i = 0; i < COUNT_OF(picks); i++) {
        char text[8];
        snprintf(text, sizeof text, "#%06x", picks[i]);
        struct rgb seen = colour_of(text, NULL, 1);
        worst_error =
            fmax(fmax(worst_error, fabs(seen.red - (picks[i] >> 16))),
                 fmax(fabs(seen.green - (picks[i] >> 8 & 255)), fabs(seen.blue - (picks[i] & 255))));
    }
    assert_between(worst_error, 0, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(black_bleeds_blue_grey_and_plain_grey_without_chroma),
        cmocka_unit_test(a_coloured_pen_bleeds_its_own_colour_and_a_liner_none),
        cmocka_unit_test(dark_over_fixed_white_reads_dark),
        cmocka_unit_test(blues_and_yellows_mix_green),
        cmocka_unit_test(a_full_brush_dries_to_the_colour_picked),
    };
    return cmocka_run_group_tests(tests, painting_set_up, painting_tear_down);
}
