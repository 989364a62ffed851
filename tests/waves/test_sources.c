// A source's frequency, its phase, and switching it off, on and to single pulses.
#include "base/memory.h"
#include "script.h"
#include "sheet/waves/source_signal.h"
#include "sheet/waves/wave.h"

enum { CHANNEL_LENGTH = 120, CHANNEL_WIDTH = 8, SOURCE_X = 10 };

// A line source between two free walls, which sends plane waves along the axis where the grid is slowest.
static struct sheet *open_channel(struct compute *compute, double speed, const char *keys)
{
    struct sheet *sheet = script_open(compute, "ripple", CHANNEL_LENGTH, CHANNEL_WIDTH);
    script_do(sheet, "'op':'set','speed':%g,'steps':1", speed);
    script_do(sheet, "'op':'source','id':1,'shape':'line','x':%d,'y':4,'angle':90,%s", SOURCE_X, keys);
    for (int side = 0; side < 2; side++)
        script_do(sheet, "'op':'wall','id':%d,'y':%d,'length':999,'thickness':2,'finish':'free'", 10 + side,
                  side * (CHANNEL_WIDTH - 1));
    return sheet;
}

static double height_at(struct sheet *sheet, int x)
{
    return script_cell(sheet, "height", x, CHANNEL_WIDTH / 2);
}

// It is measured on the slope, since a change of speed can shift the mean level a little.
static double wavelength_from(struct sheet *sheet, int first_x)
{
    double slopes[CHANNEL_LENGTH];
    for (int x = first_x; x < CHANNEL_LENGTH; x++)
        slopes[x - first_x] = height_at(sheet, x) - height_at(sheet, x - 1);
    return 2 * M_PI / frequency_of(slopes, CHANNEL_LENGTH - first_x);
}

// In cycles a step. It is measured on the rise in each step, for the same reason.
static double frequency_at(struct sheet *sheet, int x)
{
    double rises[400];
    for (int i = 0; i < COUNT_OF(rises); i++) {
        double before = height_at(sheet, x);
        script_run(sheet, 1);
        rises[i] = height_at(sheet, x) - before;
    }
    return frequency_of(rises, COUNT_OF(rises)) / (2 * M_PI);
}

// The greatest height at x over that many steps.
static double peak_at(struct sheet *sheet, int x, int steps)
{
    double peak = 0;
    for (int i = 0; i < steps; i++) {
        script_run(sheet, 1);
        peak = fmax(peak, fabs(height_at(sheet, x)));
    }
    return peak;
}

// The limits are those in docs/waves.md.
static void speed_is_frequency_times_wavelength_down_to_the_stated_limit_also_in_glass(void **state)
{
    const struct {
        double speed, index, cells;
    } cases[] = {{0.1, 1, 9.4}, {0.3, 1, 9}, {0.5, 1, 8.2}, {0.7, 1, 6.9}, {0.5, 1.5, 10}, {0.6, 4, 10}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        double speed = cases[i].speed / cases[i].index, frequency = speed / cases[i].cells;
        struct sheet *sheet = open_channel(*state, cases[i].speed, "'wavelength':24");
        script_do(sheet, "'op':'source','id':1,'frequency':%g", frequency);
        script_do(sheet, "'op':'region','id':2,'x':140,'y':4,'length':200,'index':%g", cases[i].index);
        script_run(sheet, (uint32_t)(1.6 * CHANNEL_LENGTH / speed));
        double measured = frequency_at(sheet, 80);
        check_share("frequency", measured, frequency, 0.002);
        check_share("frequency times wavelength", measured * wavelength_from(sheet, 50), speed, 0.02);
        sheet_destroy(sheet);
    }
}

static void a_lower_speed_shortens_the_waves_and_keeps_their_frequency(void **state)
{
    struct sheet *sheet = open_channel(*state, 0.6, "'frequency':0.02");
    script_run(sheet, 400);
    check_share("wavelength", wavelength_from(sheet, 30), 30, 0.005);
    script_do(sheet, "'op':'set','speed':0.4");
    script_run(sheet, 600);
    check_share("wavelength", wavelength_from(sheet, 30), 20, 0.005);
    check_share("frequency", frequency_at(sheet, 80), 0.02, 0.002);
    double half_wave = height_at(sheet, 70) - height_at(sheet, 80);
    double quarter_on = height_at(sheet, 75) - height_at(sheet, 85);
    check_share("amplitude", hypot(half_wave, quarter_on) / 2, 1, 0.03);
    sheet_destroy(sheet);
}

// The signal that the sheet's source would give in its next step.
static double next_signal(const struct sheet *sheet, int index, double speed)
{
    const struct wave_state *state = &((const struct wave *)sheet->state)->state;
    struct object source = state->scene.objects[index];
    return source_signal_step(&source, (float)speed, state->travelled);
}

static void no_change_of_frequency_speed_or_switch_makes_the_signal_jump(void **state)
{
    const struct {
        const char *event;
        double speed;
    } changes[] = {
        {"'op':'source','id':1,'frequency':0.004", 0.5},
        {"'op':'source','id':1,'frequency':0.0031", 0.5},
        {"'op':'set','speed':0.3", 0.3},
        {"'op':'source','id':1,'on':false", 0.3},
        {"'op':'source','id':1,'on':true", 0.3},
        {"'op':'source','id':1,'frequency':0", 0.3},
        {"'op':'source','id':1,'frequency':0.0045", 0.3},
    };
    struct sheet *sheet = open_channel(*state, 0.5, "'wavelength':100");
    script_run(sheet, 1033);
    double last = next_signal(sheet, 0, 0.5), steepest = 0;
    for (int i = 0; i < COUNT_OF(changes); i++) {
        script_do(sheet, "%s", changes[i].event);
        for (int step = 0; step < 137; step++) {
            double signal = next_signal(sheet, 0, changes[i].speed);
            steepest = fmax(steepest, fabs(signal - last));
            last = signal;
            script_run(sheet, 1);
        }
    }
    check_share("steepest change in a step", steepest, 2 * M_PI * 0.0045, 0.2);
    sheet_destroy(sheet);
}

// The second lies on the first in antiphase, so they cancel only while they are in step.
static void sources_of_one_frequency_are_coherent_whatever_their_history(void **state)
{
    struct sheet *sheet = open_channel(*state, 0.5, "'frequency':0.0333333333");
    script_run(sheet, 77);
    script_do(sheet,
              "'op':'source','id':2,'shape':'line','x':%d,'y':4,'angle':90,'phase':180,'frequency':0.0333333",
              SOURCE_X);
    script_run(sheet, 200);
    check_near("after one was added", peak_at(sheet, 20, 30), 0, 0.02);

    script_do(sheet, "'op':'source','id':1,'frequency':0.04");
    script_run(sheet, 45);
    check_near("beats", peak_at(sheet, 20, 180), 2, 0.1);
    script_do(sheet, "'op':'source','id':2,'frequency':0.04");
    script_run(sheet, 400);
    check_near("after both were retuned", peak_at(sheet, 20, 30), 0, 0.02);

    script_do(sheet, "'op':'source','id':1,'on':false");
    script_run(sheet, 111);
    check_near("with one off", peak_at(sheet, 20, 30), 1, 0.05);
    script_do(sheet, "'op':'source','id':1,'on':true");
    script_run(sheet, 150);
    check_near("with it on again", peak_at(sheet, 20, 30), 0, 0.02);
    sheet_destroy(sheet);
}

static void a_source_is_silent_while_the_grid_cannot_carry_its_waves(void **state)
{
    const char *const keys[] = {"'frequency':0.5", "'frequency':0.09", "'frequency':0.001",
                                "'frequency':1e-12"};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        struct sheet *sheet = open_channel(*state, 0.5, keys[i]);
        script_do(sheet, "'op':'pulse','id':1");
        script_run(sheet, 50);
        assert_true(script_summarise(sheet, "height").largest == 0);
        sheet_destroy(sheet);
    }

    struct sheet *sheet = open_channel(*state, 0.5, "'frequency':0.0833333");
    script_run(sheet, 100);
    assert_true(peak_at(sheet, 20, 24) > 0.9);
    script_do(sheet, "'op':'source','id':1,'frequency':0.4");
    assert_true(peak_at(sheet, 20, 200) < 1.3);
    check_near("once it has faded", peak_at(sheet, 20, 24), 0, 0.05);
    script_do(sheet, "'op':'source','id':1,'frequency':0.025");
    script_run(sheet, 150);
    check_near("once it is retuned", peak_at(sheet, 20, 40), 1, 0.05);
    sheet_destroy(sheet);
}

// The number of times that the height at x rises past a third of the amplitude.
static int count_crests(struct sheet *sheet, int x, int steps)
{
    int crests = 0;
    for (int i = 0; i < steps; i++) {
        bool was_low = height_at(sheet, x) < 0.3;
        script_run(sheet, 1);
        crests += was_low && height_at(sheet, x) >= 0.3;
    }
    return crests;
}

static void a_source_that_is_off_sends_only_the_pulses_that_it_is_asked_for(void **state)
{
    struct sheet *sheet = open_channel(*state, 0.5, "'frequency':0.025,'cycles':2,'on':false");
    script_run(sheet, 60);
    assert_true(script_summarise(sheet, "height").largest == 0);
    script_do(sheet, "'op':'pulse','id':1");
    assert_int_equal(count_crests(sheet, 30, 300), 2);
    for (int i = 0; i < 5; i++)
        script_do(sheet, "'op':'pulse','id':1");
    assert_int_equal(count_crests(sheet, 30, 400), 4);

    script_do(sheet, "'op':'probe','id':2");
    script_expect_refusal(sheet, "'op':'pulse','id':2", "no source with the id 2");
    script_expect_refusal(sheet, "'op':'pulse','id':3", "no source with the id 3");
    sheet_destroy(sheet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_is_frequency_times_wavelength_down_to_the_stated_limit_also_in_glass),
        cmocka_unit_test(a_lower_speed_shortens_the_waves_and_keeps_their_frequency),
        cmocka_unit_test(no_change_of_frequency_speed_or_switch_makes_the_signal_jump),
        cmocka_unit_test(sources_of_one_frequency_are_coherent_whatever_their_history),
        cmocka_unit_test(a_source_is_silent_while_the_grid_cannot_carry_its_waves),
        cmocka_unit_test(a_source_that_is_off_sends_only_the_pulses_that_it_is_asked_for),
    };
    return cmocka_run_group_tests(tests, start_compute, stop_compute);
}
