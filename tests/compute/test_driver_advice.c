// CMakeLists.txt lays out /sys and /dev for some machines, in the folder MACHINES.
#include "compute/gl/driver_advice.h"
#include "support/test.h"

#define MESA_ADVICE                                                                                    \
    " GPU needs Mesa's driver, with OpenGL 4.3 (on Debian and Ubuntu: apt install libegl1 libopengl0 " \
    "libegl-mesa0 libgl1-mesa-dri)"

static void assert_advice(const char *root, const char *expected)
{
    struct error error;
    error_set(&error, "no GL");
    driver_advice_append(root, &error);
    assert_string_equal(error.text, expected);
}

static void an_intel_or_amd_gpu_has_its_driver_named(void **state)
{
    (void)state;
    assert_advice(MACHINES "/intel", "no GL; the Intel" MESA_ADVICE);
    assert_advice(MACHINES "/nvidia_and_amd", "no GL; the AMD" MESA_ADVICE);
}

static void a_device_that_cannot_be_opened_is_named_instead(void **state)
{
    (void)state;
    assert_advice(MACHINES "/container",
                  "no GL; the Intel GPU's /dev/dri/renderD128 cannot be opened (No such file or directory)");
}

static void other_machines_get_no_advice(void **state)
{
    (void)state;
    assert_advice(MACHINES "/nvidia", "no GL");
    assert_advice(MACHINES "/no_gpu", "no GL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_intel_or_amd_gpu_has_its_driver_named),
        cmocka_unit_test(a_device_that_cannot_be_opened_is_named_instead),
        cmocka_unit_test(other_machines_get_no_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
