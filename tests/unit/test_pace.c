// A sender that always has more, on a simulated link and a simulated clock.
#include "support/test.h"

#include "base/clock.h"
#include "stream/pace.h"

struct link {
    struct pace pace;
    int64_t now_us, free_us, acknowledged_us[PACE_WINDOW];
    double carried_kbit;
    int64_t longest_wait_us;
};

static void run(struct link *link, double kbit_per_s, int seconds)
{
    const int64_t trip_us = 20 * US_PER_MS, end_us = link->now_us + seconds * US_PER_S;
    struct pace *pace = &link->pace;
    link->carried_kbit = 0;
    link->longest_wait_us = 0;
    for (; link->now_us < end_us; link->now_us += US_PER_MS) {
        while (pace->acknowledged < pace->sent &&
               link->acknowledged_us[(pace->acknowledged + 1) % PACE_WINDOW] <= link->now_us)
            pace_acknowledge(pace, pace->acknowledged + 1, link->now_us);
        if (pace_ready_us(pace) > link->now_us)
            continue;
        size_t size = pace_allowance(pace, link->now_us);
        pace_send(pace, size, true, link->now_us);
        double kbit = (double)size / 125;
        link->free_us = (link->free_us > link->now_us ? link->free_us : link->now_us) +
                        (int64_t)(kbit / kbit_per_s * US_PER_S);
        link->acknowledged_us[pace->sent % PACE_WINDOW] = link->free_us + trip_us;
        link->carried_kbit += kbit;
        if (link->free_us - link->now_us > link->longest_wait_us)
            link->longest_wait_us = link->free_us - link->now_us;
    }
}

static void fills_a_link_without_queueing_on_it(void **state)
{
    (void)state;
    struct link link = {.now_us = US_PER_S};
    pace_init(&link.pace, link.now_us);
    static const int KBIT_PER_S[] = {500, 20000, 2000, 500};
    for (int i = 0; i < 4; i++) {
        run(&link, KBIT_PER_S[i], 10);
        run(&link, KBIT_PER_S[i], 10);
        assert_in_range(link.carried_kbit / 10, KBIT_PER_S[i] * 0.75, KBIT_PER_S[i] * 1.05);
        assert_in_range(link.longest_wait_us, 0, 300 * US_PER_MS);
    }
}

static void keeps_to_the_viewers_cap(void **state)
{
    (void)state;
    struct link link = {.now_us = US_PER_S};
    pace_init(&link.pace, link.now_us);
    pace_cap(&link.pace, 1000);
    run(&link, 100000, 10);
    assert_in_range(link.carried_kbit / 10, 950, 1010);
}

static void stops_at_the_window_and_ignores_stray_acknowledgements(void **state)
{
    (void)state;
    struct pace pace;
    pace_init(&pace, 0);
    for (int i = 0; i < PACE_WINDOW; i++)
        pace_send(&pace, 20, false, 0);
    pace_acknowledge(&pace, PACE_WINDOW + 1, 1);
    assert_true(pace_ready_us(&pace) == CLOCK_NEVER);
    pace_acknowledge(&pace, 1, 1);
    assert_true(pace_ready_us(&pace) <= 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_a_link_without_queueing_on_it),
        cmocka_unit_test(keeps_to_the_viewers_cap),
        cmocka_unit_test(stops_at_the_window_and_ignores_stray_acknowledgements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
