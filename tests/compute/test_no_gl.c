// Run where CMakeLists.txt has taken a library or the drivers away. EXPECTED_REFUSAL is what the server
// should then say.
#include <stdlib.h>

#include "compute/compute.h"
#include "support/test.h"

static void gl_is_refused_with_the_reason(void **state)
{
    (void)state;
    struct error error;
    assert_null(
        compute_create(&(struct compute_options){.backend = COMPUTE_GL, .allow_software_gl = true}, &error));
    assert_string_equal(error.text, getenv("EXPECTED_REFUSAL"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(gl_is_refused_with_the_reason)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
