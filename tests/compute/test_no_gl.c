// Run where CMakeLists.txt has taken a library or the drivers away. EXPECTED_REFUSAL is what the server
// should then say.
#include <stdlib.h>

#include "compute/compute.h"
#include "compute/gl/driver_advice.h"
#include "support/test.h"

static void gl_is_refused_with_the_reason(void **state)
{
    (void)state;
    struct error error, expected;
    error_set(&expected, "%s", getenv("EXPECTED_REFUSAL"));
    driver_advice_append("", &expected); // in case this machine has a GPU
    assert_null(
        compute_create(&(struct compute_options){.backend = COMPUTE_GL, .allow_software_gl = true}, &error));
    assert_string_equal(error.text, expected.text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(gl_is_refused_with_the_reason)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
