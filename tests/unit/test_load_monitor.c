#include "support/test.h"

#include "base/clock.h"
#include "room/load_monitor.h"

// A second passes, in which two sheets take so many ticks between them.
static void pass(struct load_monitor *load, double busy_share, int ticks)
{
    struct load_sample sample = load->last;
    sample.wall_us += US_PER_S;
    sample.cpu_us += (int64_t)(busy_share * US_PER_S);
    sample.work_us += (uint64_t)(busy_share * US_PER_S);
    sample.ticks += ticks;
    sample.awake_sheets = 2;
    load_monitor_add_sample(load, sample);
}

static void strain_shows_before_sheets_fall_behind_and_ends_at_the_first_break(void **state)
{
    (void)state;
    struct load_monitor load = {0};
    for (int second = 0; second < 10; second++)
        pass(&load, 0.8, 120);
    assert_false(load_monitor_is_overloaded(&load));
    pass(&load, 0.8, 120);
    assert_true(load_monitor_is_overloaded(&load));
    assert_true(load.pace == 1);
    pass(&load, 0.5, 120);
    assert_false(load_monitor_is_overloaded(&load));
}

static void an_overloaded_server_reports_its_tick_time_and_pace(void **state)
{
    (void)state;
    struct load_monitor load = {0};
    pass(&load, 1, 40);
    pass(&load, 1, 30);
    assert_float_equal(load.tick_ms, 33.33, 0.01);
    assert_float_equal(load.pace, 0.25, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strain_shows_before_sheets_fall_behind_and_ends_at_the_first_break),
        cmocka_unit_test(an_overloaded_server_reports_its_tick_time_and_pace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
