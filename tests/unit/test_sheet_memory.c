#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/sentence.h"
#include "compute/compute.h"
#include "sheet/sheet.h"

static rlim_t mapped_bytes(void)
{
    char line[128];
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(fgets(line, sizeof line, file));
    fclose(file);
    return strtoull(line, NULL, 10) * sysconf(_SC_PAGESIZE);
}

static struct sheet *create_within(struct compute *compute, const struct sheet_spec *spec, rlim_t bytes,
                                   struct error *error)
{
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_AS, &before), 0);
    assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){mapped_bytes() + bytes, before.rlim_max}), 0);
    struct sheet *sheet = sheet_create(compute, spec, error);
    assert_int_equal(setrlimit(RLIMIT_AS, &before), 0);
    return sheet;
}

static void a_sheet_that_finds_no_memory_leaves_the_back_end_working(void **state)
{
    (void)state;
    struct error error;
    struct compute *compute = compute_create(&(struct compute_options){COMPUTE_CPU, .threads = 1}, &error);
    for (const struct sheet_kind *const *kind = SHEET_KINDS; *kind; kind++) {
        int side = (*kind)->max_side;
        struct sheet_spec large = {*kind, side, side, .model = (*kind)->model};
        rlim_t field_bytes = sizeof(uint32_t) * side * side;
        assert_null(create_within(compute, &large, field_bytes * 7 / 2, &error));
        assert_true(sentence_is(&error, SENTENCE_NO_MEMORY));
        assert_false(compute_failed(compute, &error));

        struct sheet *small =
            sheet_create(compute, &(struct sheet_spec){*kind, 64, 64, .model = (*kind)->model}, &error);
        assert_non_null(small);
        assert_non_null(sheet_picture(small).pixels);
        sheet_destroy(small);
    }
    compute_destroy(compute);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_that_finds_no_memory_leaves_the_back_end_working)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
