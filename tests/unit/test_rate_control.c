// A sender that always has more, on a simulated link and a simulated clock.
#include "support/test.h"

#include "unit/simulated_link.h"

struct sender {
    struct rate_control rate;
    struct simulated_link link;
    int64_t now_us, sent_us;
    int64_t stall_us; // for which the link stops, once a second
};

// Returns the kbit/s carried.
static double run(struct sender *sender, double kbit_per_s)
{
    enum { SECONDS = 10 };
    struct rate_control *rate = &sender->rate;
    sender->link.kbit_per_s = kbit_per_s;
    sender->link.carried_kbit = 0;
    sender->link.longest_wait_us = 0;
    for (int64_t end_us = sender->now_us + SECONDS * US_PER_S; sender->now_us < end_us;
         sender->now_us += US_PER_MS) {
        if (sender->now_us % US_PER_S == 0 && sender->link.free_us < sender->now_us + sender->stall_us)
            sender->link.free_us = sender->now_us + sender->stall_us;
        link_acknowledge(&sender->link, rate, sender->now_us);
        if (rate_control_ready_us(rate) > sender->now_us ||
            sender->now_us < sender->sent_us + rate_control_interval_us(rate))
            continue;
        size_t size = rate_control_budget(rate, sender->now_us);
        rate_control_record_sent(rate, size, true, sender->now_us);
        link_carry(&sender->link, rate, size, sender->now_us);
        sender->sent_us = sender->now_us;
    }
    return sender->link.carried_kbit / SECONDS;
}

static void fills_a_link_without_queueing_on_it(void **state)
{
    (void)state;
    struct sender sender = {0};
    rate_control_init(&sender.rate, 0);
    static const int KBIT_PER_S[] = {500, 20000, 2000, 500};
    for (int i = 0; i < 4; i++) {
        run(&sender, KBIT_PER_S[i]);
        double kbit_per_s = run(&sender, KBIT_PER_S[i]);
        assert_in_range(kbit_per_s, KBIT_PER_S[i] * 0.75, KBIT_PER_S[i] * 1.05);
        assert_in_range(sender.link.longest_wait_us, 0, 300 * US_PER_MS);
    }
}

static void keeps_to_the_viewers_cap(void **state)
{
    (void)state;
    struct sender sender = {0};
    rate_control_init(&sender.rate, 0);
    rate_control_set_cap(&sender.rate, 1000);
    double kbit_per_s = run(&sender, 100000);
    assert_in_range(kbit_per_s, 950, 1010);
}

static void short_stalls_are_not_taken_for_a_slow_link(void **state)
{
    (void)state;
    struct sender sender = {.stall_us = 200 * US_PER_MS};
    rate_control_init(&sender.rate, 0);
    rate_control_set_cap(&sender.rate, 1800);
    double kbit_per_s = run(&sender, 20000);
    assert_in_range(kbit_per_s, 1500, 1820);
}

static void recovers_within_seconds_after_the_link_nearly_stops(void **state)
{
    (void)state;
    struct sender sender = {0};
    rate_control_init(&sender.rate, 0);
    rate_control_set_cap(&sender.rate, 1800);
    run(&sender, 20000);
    run(&sender, 80);
    double kbit_per_s = run(&sender, 20000);
    assert_in_range(kbit_per_s, 1100, 1820);
}

static void stops_at_the_window_and_ignores_stray_acknowledgements(void **state)
{
    (void)state;
    struct rate_control rate;
    rate_control_init(&rate, 0);
    for (int i = 0; i < RATE_CONTROL_WINDOW; i++)
        rate_control_record_sent(&rate, 20, false, 0);
    rate_control_acknowledge(&rate, RATE_CONTROL_WINDOW + 1, 1);
    assert_true(rate_control_ready_us(&rate) == CLOCK_NEVER);
    rate_control_acknowledge(&rate, 1, 1);
    assert_true(rate_control_ready_us(&rate) <= 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_a_link_without_queueing_on_it),
        cmocka_unit_test(keeps_to_the_viewers_cap),
        cmocka_unit_test(short_stalls_are_not_taken_for_a_slow_link),
        cmocka_unit_test(recovers_within_seconds_after_the_link_nearly_stops),
        cmocka_unit_test(stops_at_the_window_and_ignores_stray_acknowledgements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
