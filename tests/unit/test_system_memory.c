#include "support/test.h"

#include "base/system_memory.h"

// Each folder stands for the root of a machine's file system.
#define ROOTS "tests/unit/cgroups/"

static void the_lowest_limit_of_a_group_and_its_parents_counts(void **state)
{
    (void)state;
    assert_int_equal(system_memory_of_cgroup(ROOTS "service"), 1000000000);
}

static void a_container_with_cgroup_v1_sees_its_limit_at_the_top(void **state)
{
    (void)state;
    assert_int_equal(system_memory_of_cgroup(ROOTS "container"), 536870912);
}

static void without_cgroups_there_is_no_limit(void **state)
{
    (void)state;
    assert_int_equal(system_memory_of_cgroup(ROOTS "none"), INT64_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lowest_limit_of_a_group_and_its_parents_counts),
        cmocka_unit_test(a_container_with_cgroup_v1_sees_its_limit_at_the_top),
        cmocka_unit_test(without_cgroups_there_is_no_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
