// What each event of protocol/waves.md does.
#include "script.h"
#include "sheet/waves/water/water.h"
#include "sheet/waves/wave.h"

// ---- Time

static struct sheet *open_with_drop(struct compute *compute)
{
    struct sheet *sheet = script_open(compute, "ripple", 100, 80);
    script_do(sheet, "'op':'drop','x':40,'y':30");
    return sheet;
}

static void a_drop_is_a_gaussian_at_rest(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 100, 80);
    script_do(sheet, "'op':'set','edge':'periodic'");
    script_do(sheet, "'op':'drop','x':40,'y':30");
    check_near("peak", script_cell(sheet, "height", 40, 30), 1, 1e-6);
    check_near("one sigma out", script_cell(sheet, "height", 45, 30), exp(-0.5), 1e-6);
    script_do(sheet, "'op':'drop','x':99,'y':79");
    check_near("round the corner", script_cell(sheet, "height", 2, 3), exp(-0.5), 1e-6);
    script_run(sheet, 100);
    check_share("volume", script_summarise(sheet, "height").sum, 2 * 2 * M_PI * 25, 1e-4);
    sheet_destroy(sheet);
}

static void pause_step_and_slow_motion_change_only_the_pace(void **state)
{
    struct sheet *straight = open_with_drop(*state);
    script_run(straight, 6);

    struct sheet *sheet = open_with_drop(*state);
    script_do(sheet, "'op':'set','paused':true");
    assert_true(sheet_at_rest(sheet));
    script_run(sheet, 100);
    script_do(sheet, "'op':'step'");
    script_do(sheet, "'op':'step'");
    script_run(sheet, 100);
    script_do(sheet, "'op':'set','paused':false,'slow':10");
    script_run(sheet, 40);
    assert_true(script_summarise(sheet, "height").sum_of_squares ==
                script_summarise(straight, "height").sum_of_squares);
    sheet_destroy(straight);
    sheet_destroy(sheet);
}

// ---- Pointers

static void taps_are_limited_for_each_pointer_and_leave_the_level_alone(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 200, 80);
    for (int i = 0; i < 5; i++) {
        script_do(sheet, "'op':'down','x':50,'y':40,'pressure':0.5,'ms':0");
        script_do(sheet, "'op':'up','ms':3");
    }
    assert_true(script_try(sheet, 2, "'op':'down','x':150,'y':40", &(struct error){0}));
    assert_true(script_cell(sheet, "height", 50, 40) > 1);
    assert_true(script_cell(sheet, "height", 50, 40) == script_cell(sheet, "height", 150, 40));
    check_near("volume", script_summarise(sheet, "height").sum, 0, 1e-3);
    sheet_destroy(sheet);
}

static void a_drag_leaves_a_trail(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 200, 80);
    script_do(sheet, "'op':'set','paused':true");
    script_do(sheet, "'op':'down','x':20,'y':40");
    for (int x = 30; x <= 180; x += 10) {
        script_do(sheet, "'op':'move','x':%d,'y':40", x);
        script_run(sheet, 1);
    }
    for (int x = 50; x < 160; x += 11)
        assert_true(script_cell(sheet, "height", x, 40) > 0.5);
    assert_true(fabs(script_cell(sheet, "height", 100, 75)) < 1e-6);
    sheet_destroy(sheet);
}

static void too_many_pointers_are_refused(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 16, 16);
    for (uint32_t who = 2; who < 2 + POINTERS_MAX; who++)
        assert_true(script_try(sheet, who, "'op':'down','x':8,'y':8", &(struct error){0}));
    script_expect_refusal(sheet, "'op':'down','x':8,'y':8", "at most 128 hands");
    script_do(sheet, "'op':'move','x':9,'y':8");
    sheet_destroy(sheet);
}

// ---- Objects

static double medium_at(struct sheet *sheet, int x, int y)
{
    script_run(sheet, 1);
    return script_cell(sheet, "medium", x, y);
}

static void objects_are_placed_changed_and_removed_by_id(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 100, 80);
    script_do(sheet, "'op':'wall','id':9,'x':50,'y':40,'length':60,'finish':'free'");
    script_do(sheet, "'op':'region','id':3,'x':50,'y':40,'length':20,'width':20,'index':2");
    assert_true(medium_at(sheet, 50, 40) == -1 && medium_at(sheet, 50, 45) == 0.25 &&
                medium_at(sheet, 85, 40) == 1);
    script_do(sheet, "'op':'wall','id':9,'angle':90");
    assert_true(medium_at(sheet, 50, 65) == -1 && medium_at(sheet, 70, 40) == 1);
    script_do(sheet, "'op':'calm'");
    script_do(sheet, "'op':'remove','id':9");
    assert_true(medium_at(sheet, 50, 65) == 1 && medium_at(sheet, 50, 40) == 0.25);
    script_do(sheet, "'op':'clear'");
    assert_true(medium_at(sheet, 50, 40) == 1);
    sheet_destroy(sheet);
}

static void shapes_have_their_areas(void **state)
{
    const struct {
        const char *shape;
        double area;
    } shapes[] = {
        {"block", 80 * 40},
        {"disc", M_PI * 40 * 20},
        {"prism", 80 * 40 / 2.0},
        {"lens", 2 * (2500 * asin(0.8) - 1200)},
        {"line", 80 * 4},
        {"slits", (80 - 24) * 4},
        {"circle", M_PI * 80 * 4},
        {"ellipse", 193.77 * 4},
        {"parabola", 83.22 * 4 + M_PI * 4},
    };
    struct sheet *sheet = script_open(*state, "quantum", 128, 128);
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        script_do(sheet,
                  "'op':'potential','id':1,'shape':'%s','x':64,'y':64,'angle':25,'length':80,'width':40,'"
                  "spacing':30,'level':1",
                  shapes[i].shape);
        script_run(sheet, 1);
        check_share(shapes[i].shape, script_summarise(sheet, "potential").sum, shapes[i].area, 0.02);
    }
    sheet_destroy(sheet);
}

static void a_long_freehand_wall_is_watertight_and_can_be_moved(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 300, 300);
    script_do(sheet, "'op':'wall','id':1,'shape':'path','x':150,'y':150,'thickness':2");
    for (int degrees = 0; degrees <= 365; degrees++) // more points than a path holds
        script_do(sheet, "'op':'trace','id':1,'x':%f,'y':%f", 150 + 120 * cos(degrees * M_PI / 180),
                  150 + 120 * sin(degrees * M_PI / 180));
    script_do(sheet, "'op':'wall','id':1,'x':100,'scale':0.25");
    script_do(sheet, "'op':'drop','x':100,'y':150,'sigma':2");
    script_run(sheet, 60);
    assert_true(script_cell(sheet, "height", 120, 150) != 0);
    assert_true(script_cell(sheet, "height", 135, 150) == 0 && script_cell(sheet, "height", 70, 120) == 0);
    sheet_destroy(sheet);
}

static void a_dragged_wall_does_not_pump_the_waves(void **state)
{
    const char *const finishes[] = {"fixed", "free", "absorbing"};
    for (int i = 0; i < 3; i++) {
        struct sheet *sheet = script_open(*state, "ripple", 96, 64);
        script_do(sheet, "'op':'set','edge':'fixed'");
        script_do(sheet, "'op':'drop','x':30,'y':30,'zero_mean':true");
        script_run(sheet, 20);
        double before = script_summarise(sheet, "velocity").sum_of_squares;
        double most = 0;
        for (int tick = 0; tick < 600; tick++) {
            script_do(sheet, "'op':'wall','id':1,'x':%f,'y':32,'angle':90,'length':40,'finish':'%s'",
                      48 + 20 * sin(tick * 0.1), finishes[i]);
            script_run(sheet, 1);
            most = fmax(most, script_summarise(sheet, "velocity").sum_of_squares);
        }
        check_near("most energy, over that at the start", most / before, 1, 2);
        script_do(sheet, "'op':'set','edge':'absorbing'");
        script_run(sheet, 600);
        check_near("left afterwards", script_summarise(sheet, "velocity").sum_of_squares / before, 0, 0.01);
        sheet_destroy(sheet);
    }
}

static void sources_placed_at_different_times_keep_their_phases(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 121, 60);
    script_do(sheet, "'op':'source','id':1,'x':30,'y':30");
    script_run(sheet, 7);
    script_do(sheet, "'op':'source','id':2,'x':90,'y':30,'phase':180");
    script_run(sheet, 500);
    check_near("intensity midway", script_cell(sheet, "intensity", 60, 30), 0, 1e-3);
    script_do(sheet, "'op':'source','id':2,'phase':0");
    script_run(sheet, 500);
    check_share("in phase", script_cell(sheet, "intensity", 60, 30), 4 * 0.5 * 24 / 30, 0.05);
    sheet_destroy(sheet);
}

static void a_pulsed_source_falls_silent_between_pulses(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 60, 60);
    script_do(sheet, "'op':'source','id':1,'x':30,'y':30,'wavelength':10,'cycles':4,'rest':36");
    script_run(sheet, 190); // a period is 200 ticks
    assert_true(script_summarise(sheet, "height").largest < 1e-3);
    script_run(sheet, 22);
    assert_true(script_summarise(sheet, "height").largest > 0.5);
    sheet_destroy(sheet);
}

static void the_description_lists_settings_and_objects(void **state)
{
    struct sheet *sheet = script_open(*state, "water", 16, 16);
    script_do(sheet, "'op':'set','edge':'free','depth':0.05");
    script_do(sheet, "'op':'boat','id':2000000001,'x':1.1,'y':2");
    json_t *expected =
        json_loads("{\"edge\":\"free\",\"view\":\"water\",\"brightness\":1,\"paused\":false,\"slow\":1,"
                   "\"title\":\"\",\"hint\":\"\",\"sliders\":[],\"cell\":0.004,\"depth\":0.05,"
                   "\"tension\":7.2e-5,\"damping\":0,\"rate\":1,\"rain\":0,\"conceal\":false,"
                   "\"objects\":[{\"op\":\"boat\","
                   "\"id\":2000000001,"
                   "\"x\":1.1,\"y\":2,\"speed\":0.4,\"heading\":0,\"sigma\":3,\"draught\":0.001}]}",
                   0, NULL);
    json_t *described = sheet_describe(sheet);
    assert_true(json_equal(described, expected));
    json_decref(expected);
    json_decref(described);
    sheet_destroy(sheet);
}

static void a_refusal_names_its_limit_and_changes_nothing(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 16, 16);
    for (int id = 1; id <= SCENE_MAX_OBJECTS; id++)
        script_do(sheet, "'op':'wall','id':%d", id);
    script_expect_refusal(sheet, "'op':'set','speed':0.71", "to 0.7");
    script_expect_refusal(sheet, "'op':'region','id':99,'index':0.9", "from 1 to 4");
    script_expect_refusal(sheet, "'op':'wall','id':99", "at most 64 objects");
    script_expect_refusal(sheet, "'op':'source','id':1", "is a wall, not a source");
    script_expect_refusal(sheet, "'op':'wall','id':1,'x':5,'shape':'trap'", "cannot be a trap");
    script_expect_refusal(sheet, "'op':'wall','id':1,'shape':'lens','width':300", "cannot be wider");
    script_expect_refusal(sheet, "'op':'trace','id':1,'x':1,'y':1", "no path");
    script_expect_refusal(sheet, "'op':'remove','id':99", "no object");
    sheet_destroy(sheet);

    sheet = script_open(*state, "quantum", 16, 16);
    script_expect_refusal(sheet, "'op':'potential','id':1,'level':25.1", "from -2 to 2");
    script_expect_refusal(sheet, "'op':'set','edge':'fixed'", "absorbing, periodic");
    sheet_destroy(sheet);

    struct error error;
    assert_null(sheet_create(*state, &(struct sheet_spec){&WATER_KIND, 500, 256, 0, 1}, &error));
    assert_contains(error.text, "power of two");
}

// ---- Water and quantum

static void water_keeps_real_time_at_any_rate(void **state)
{
    double heights[2];
    for (int i = 0; i < 2; i++) {
        struct sheet *sheet = script_open(*state, "water", 64, 64);
        script_do(sheet, "'op':'set','edge':'periodic',%s", i ? "'rate':2,'slow':8" : "'rate':1");
        script_do(sheet, "'op':'drop','x':32,'y':32,'amplitude':0.01");
        check_share("peak, m", script_cell(sheet, "height", 32, 32), 0.01, 1e-6);
        script_run(sheet, i ? 24 : 6);
        heights[i] = script_cell(sheet, "height", 32, 32);
        sheet_destroy(sheet);
    }
    assert_true(heights[0] < 0);
    check_share("after 0.1 s", heights[1], heights[0], 1e-4);
}

static void a_towed_boat_presses_a_hollow_under_the_pointer(void **state)
{
    struct sheet *sheet = script_open(*state, "water", 128, 128);
    script_do(sheet, "'op':'set','damping':10");
    script_do(sheet, "'op':'down','tool':'boat','x':50,'y':50");
    script_do(sheet, "'op':'move','x':80,'y':70");
    script_run(sheet, 120);
    check_share("draught, m", script_cell(sheet, "height", 80, 70), -0.001, 0.02);
    script_do(sheet, "'op':'up'");
    script_run(sheet, 120);
    check_near("once it has gone", script_summarise(sheet, "height").largest, 0, 1e-5);
    sheet_destroy(sheet);
}

static void rain_wakes_still_water(void **state)
{
    struct sheet *sheet = script_open(*state, "water", 128, 128);
    script_do(sheet, "'op':'set','rain':20");
    script_run(sheet, 60);
    assert_true(script_summarise(sheet, "height").largest > 1e-4);
    sheet_destroy(sheet);
}

static void a_drag_throws_a_packet_and_fire_throws_it_again(void **state)
{
    struct sheet *sheet = script_open(*state, "quantum", 256, 256);
    script_do(sheet, "'op':'down','x':100,'y':140");
    script_do(sheet, "'op':'move','x':160,'y':110");
    script_do(sheet, "'op':'up'");
    for (int round = 0; round < 2; round++) {
        script_run(sheet, 40); // t = 30
        struct summary density = script_summarise(sheet, "density");
        check_near("probability", density.sum, 1, 1e-5);
        check_near("x", density.centre_x, 100 + 0.6 * 30, 0.01);
        check_near("y", density.centre_y, 140 - 0.3 * 30, 0.01);
        script_do(sheet, "'op':'down','x':10,'y':10");
        script_do(sheet, "'op':'cancel'");
        script_do(sheet, "'op':'fire'");
    }
    sheet_destroy(sheet);
}

// ---- Pictures

static uint32_t pixel_at(struct sheet *sheet, const char *view, int x, int y)
{
    script_do(sheet, "'op':'set','view':'%s'", view);
    struct picture picture = sheet_picture(sheet);
    return picture.pixels[y * picture.stride + x];
}

static int red(uint32_t pixel)
{
    return (int)(pixel & 255);
}

static int blue(uint32_t pixel)
{
    return (int)(pixel >> 16 & 255);
}

static void each_view_shows_what_it_is_for(void **state)
{
    struct sheet *sheet = script_open(*state, "ripple", 300, 80);
    script_do(sheet, "'op':'wall','id':1,'x':280,'y':40,'angle':90");
    script_do(sheet, "'op':'drop','x':40,'y':40");
    script_do(sheet, "'op':'drop','x':120,'y':40,'amplitude':-1");
    script_run(sheet, 1);
    assert_true(red(pixel_at(sheet, "amplitude", 40, 40)) > blue(pixel_at(sheet, "amplitude", 40, 40)) + 80);
    assert_true(blue(pixel_at(sheet, "amplitude", 120, 40)) >
                red(pixel_at(sheet, "amplitude", 120, 40)) + 80);
    assert_true(red(pixel_at(sheet, "intensity", 120, 40)) > red(pixel_at(sheet, "intensity", 200, 40)) + 40);
    // A crest is a lens that brightens the floor, and a trough darkens it.
    assert_true(blue(pixel_at(sheet, "water", 40, 40)) > blue(pixel_at(sheet, "water", 120, 40)) + 40);
    assert_true(blue(pixel_at(sheet, "water", 200, 40)) > red(pixel_at(sheet, "water", 200, 40)) + 60);
    assert_true(red(pixel_at(sheet, "water", 280, 40)) > 220);
    sheet_destroy(sheet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drop_is_a_gaussian_at_rest),
        cmocka_unit_test(pause_step_and_slow_motion_change_only_the_pace),
        cmocka_unit_test(taps_are_limited_for_each_pointer_and_leave_the_level_alone),
        cmocka_unit_test(a_drag_leaves_a_trail),
        cmocka_unit_test(too_many_pointers_are_refused),
        cmocka_unit_test(objects_are_placed_changed_and_removed_by_id),
        cmocka_unit_test(shapes_have_their_areas),
        cmocka_unit_test(a_long_freehand_wall_is_watertight_and_can_be_moved),
        cmocka_unit_test(a_dragged_wall_does_not_pump_the_waves),
        cmocka_unit_test(sources_placed_at_different_times_keep_their_phases),
        cmocka_unit_test(a_pulsed_source_falls_silent_between_pulses),
        cmocka_unit_test(the_description_lists_settings_and_objects),
        cmocka_unit_test(a_refusal_names_its_limit_and_changes_nothing),
        cmocka_unit_test(water_keeps_real_time_at_any_rate),
        cmocka_unit_test(a_towed_boat_presses_a_hollow_under_the_pointer),
        cmocka_unit_test(rain_wakes_still_water),
        cmocka_unit_test(a_drag_throws_a_packet_and_fire_throws_it_again),
        cmocka_unit_test(each_view_shows_what_it_is_for),
    };
    return cmocka_run_group_tests(tests, start_compute, stop_compute);
}
