#include "support/test.h"

#include "hub/fair_share.h"

enum { TICK_US = 16667, SECONDS = 10 };

struct room {
    int64_t step_us;
    struct fair_share turn;
    int ticks;
};

static void run_rooms(struct room *rooms, int count)
{
    for (int64_t now_us = 0; now_us < SECONDS * US_PER_S; now_us += 100) {
        int64_t least_us = CLOCK_NEVER;
        for (int i = 0; i < count; i++)
            least_us = fair_share_least_lead(&rooms[i].turn, least_us, now_us);
        for (struct room *room = rooms; room < rooms + count; room++) {
            if (!fair_share_begin(&room->turn, least_us) || room->turn.due_us > now_us)
                continue;
            now_us += room->step_us;
            fair_share_end(&room->turn, room->step_us, ++room->ticks * (int64_t)TICK_US);
        }
    }
}

static void light_rooms_keep_their_pace_beside_a_flooded_one(void **state)
{
    (void)state;
    struct room rooms[] = {{.step_us = 2000}, {.step_us = 80000}, {.step_us = 4000}};
    run_rooms(rooms, 3);
    assert_in_range(rooms[0].ticks, 59 * SECONDS, 60 * SECONDS + 1);
    assert_in_range(rooms[2].ticks, 59 * SECONDS, 60 * SECONDS + 1);
    assert_in_range(rooms[1].ticks, 7 * SECONDS, 9 * SECONDS); // all the time that they leave
}

static void rooms_that_all_want_more_get_equal_time(void **state)
{
    (void)state;
    struct room rooms[] = {{.step_us = 20000}, {.step_us = 100000}};
    run_rooms(rooms, 2);
    assert_in_range(rooms[0].ticks, 24 * SECONDS, 26 * SECONDS);
    assert_in_range(rooms[1].ticks, 5 * SECONDS - 2, 5 * SECONDS + 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_rooms_keep_their_pace_beside_a_flooded_one),
        cmocka_unit_test(rooms_that_all_want_more_get_equal_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
