#include "support/test.h"

#include <fcntl.h>

#include "base/clock.h"
#include "features/history/timelapse_queue.h"

static void a_timelapse_that_nobody_fetches_is_dropped(void **state)
{
    (void)state;
    FILE *video = tmpfile();
    int descriptor = fileno(video);
    struct timelapse_queue queue = {
        .entries = {{1, TIMELAPSE_DONE, .video = video}, {2, TIMELAPSE_WAITING, .polled_us = 5 * US_PER_S}}};
    assert_int_equal(timelapse_queue_expire(&queue, 89 * US_PER_S), 90 * US_PER_S);
    assert_true(fcntl(descriptor, F_GETFD) >= 0);
    assert_int_equal(timelapse_queue_expire(&queue, 90 * US_PER_S), 95 * US_PER_S);
    assert_true(fcntl(descriptor, F_GETFD) < 0);
    assert_int_equal(timelapse_queue_expire(&queue, 95 * US_PER_S), CLOCK_NEVER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_timelapse_that_nobody_fetches_is_dropped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
