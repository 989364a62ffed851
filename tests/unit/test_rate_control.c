// A sender that always has more, on a simulated link and a simulated clock.
#include "support/test.h"

#include "unit/simulated_link.h"

struct sender {
    struct pace pace;
    struct link link;
    int64_t now_us, sent_us;
    int64_t hiccup_us; // for which the link stops, once a second
};

// Returns the kbit/s carried.
static double run(struct sender *sender, double kbit_per_s)
{
    enum { SECONDS = 10 };
    struct pace *pace = &sender->pace;
    sender->link.kbit_per_s = kbit_per_s;
    sender->link.carried_kbit = 0;
    sender->link.longest_wait_us = 0;
    for (int64_t end_us = sender->now_us + SECONDS * US_PER_S; sender->now_us < end_us;
         sender->now_us += US_PER_MS) {
        if (sender->now_us % US_PER_S == 0 && sender->link.free_us < sender->now_us + sender->hiccup_us)
            sender->link.free_us = sender->now_us + sender->hiccup_us;
        link_acknowledge(&sender->link, pace, sender->now_us);
        if (pace_ready_us(pace) > sender->now_us || sender->now_us < sender->sent_us + pace_gap_us(pace))
            continue;
        size_t size = pace_rate_limiter(pace, sender->now_us);
        pace_send(pace, size, true, sender->now_us);
        link_carry(&sender->link, pace, size, sender->now_us);
        sender->sent_us = sender->now_us;
    }
    return sender->link.carried_kbit / SECONDS;
}

static void fills_a_link_without_queueing_on_it(void **state)
{
    (void)state;
    struct sender sender = {0};
    pace_init(&sender.pace, 0);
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
    pace_init(&sender.pace, 0);
    pace_cap(&sender.pace, 1000);
    double kbit_per_s = run(&sender, 100000);
    assert_in_range(kbit_per_s, 950, 1010);
}

static void hiccups_are_not_taken_for_a_slow_link(void **state)
{
    (void)state;
    struct sender sender = {.hiccup_us = 200 * US_PER_MS};
    pace_init(&sender.pace, 0);
    pace_cap(&sender.pace, 1800);
    double kbit_per_s = run(&sender, 20000);
    assert_in_range(kbit_per_s, 1500, 1820);
}

static void recovers_within_seconds_from_a_spell_of_nearly_nothing(void **state)
{
    (void)state;
    struct sender sender = {0};
    pace_init(&sender.pace, 0);
    pace_cap(&sender.pace, 1800);
    run(&sender, 20000);
    run(&sender, 80);
    double kbit_per_s = run(&sender, 20000);
    assert_in_range(kbit_per_s, 1100, 1820);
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
        cmocka_unit_test(hiccups_are_not_taken_for_a_slow_link),
        cmocka_unit_test(recovers_within_seconds_from_a_spell_of_nearly_nothing),
        cmocka_unit_test(stops_at_the_window_and_ignores_stray_acknowledgements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
