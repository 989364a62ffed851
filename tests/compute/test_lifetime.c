// Creating back ends, their failures, and running several in one process.
#include <epoxy/gl.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "grid.h"
#include "kernels/probe.h"
#include "support/test.h"

static const struct compute_options GL = {.backend = COMPUTE_GL, .allow_software_gl = true};
static const struct compute_options CPU = {.threads = 2, .simd = "portable"};
static const struct compute_box CORNER = {0, 0, 1, 1};

static struct compute *create(const struct compute_options *options)
{
    struct error error;
    struct compute *compute = compute_create(options, &error);
    if (!compute)
        fail_msg("%s", error.text);
    return compute;
}

static void check_failure(struct compute *compute, const char *cause)
{
    struct error error;
    assert_true(compute_failed(compute, &error));
    if (!strstr(error.text, cause) || strchr(error.text, '\n'))
        fail_msg("the failure is \"%s\"", error.text);
}

static void add_one(struct compute *compute, struct compute_field *field)
{
    compute_run_all(compute, &(struct compute_pass){&probe_kernels.tally, {0}, {field}, {1}});
}

static int32_t corner_of(struct compute_field *field)
{
    int32_t word = -1;
    compute_download(field, CORNER, &word, 1);
    return word;
}

static void the_description_names_width_and_threads(void **state)
{
    (void)state;
    struct compute *compute = create(&CPU);
    assert_string_equal(compute_describe(compute), "CPU, portable, 2 threads");
    compute_destroy(compute);
}

static void bad_options_are_refused_by_name(void **state)
{
    (void)state;
    struct error error;
    assert_null(compute_create(&(struct compute_options){.simd = "mmx"}, &error));
    assert_contains(error.text, "\"mmx\"");
    assert_null(compute_create(&(struct compute_options){.threads = -1}, &error));
    assert_contains(error.text, "-1 threads");
}

static void software_gl_is_used_only_if_allowed(void **state)
{
    (void)state;
    struct compute *any = create(&GL);
    bool software = strstr(compute_describe(any), "llvmpipe");
    compute_destroy(any);

    struct error error;
    struct compute *hardware = compute_create(&(struct compute_options){.backend = COMPUTE_GL}, &error);
    assert_int_equal(hardware == NULL, software);
    assert_true(hardware || strstr(error.text, "software renderer llvmpipe"));
    compute_destroy(hardware);
}

static void after_a_failed_compile_calls_do_nothing(void **state)
{
    (void)state;
    struct compute *compute = create(&GL);
    struct compute_field *field = compute_field_create(compute, 8, 8);
    struct compute_readback *readback = compute_readback_create(field);
    add_one(compute, field);
    struct compute_kernel broken = probe_kernels.tally;
    broken.call = "no_such_function(p)";
    compute_run_all(compute, &(struct compute_pass){.kernel = &broken, .targets = {field}});
    check_failure(compute, "kernel probe.tally does not compile");

    add_one(compute, field);
    assert_int_equal(corner_of(field), 0);
    assert_null(compute_field_create(compute, 8, 8));
    compute_readback_start(readback, &CORNER, 1);
    assert_false(compute_readback_wait(readback, &(struct compute_view){0}));
    check_failure(compute, "does not compile");
    compute_readback_destroy(readback);
    compute_field_destroy(field);
    compute_destroy(compute);
}

static void a_gl_error_is_a_failure(void **state)
{
    (void)state;
    struct compute *compute = create(&GL);
    glEnable(0);
    check_failure(compute, "refused a call");
    check_failure(compute, "refused a call");
    compute_destroy(compute);
}

static GLenum report_reset(void)
{
    return GL_UNKNOWN_CONTEXT_RESET;
}

// llvmpipe never resets, so the driver's answer is replaced.
static void a_lost_context_is_a_failure(void **state)
{
    (void)state;
    struct compute *compute = create(&GL);
    PFNGLGETGRAPHICSRESETSTATUSARBPROC real = glGetGraphicsResetStatusARB;
    glGetGraphicsResetStatusARB = report_reset;
    check_failure(compute, "was reset");
    glGetGraphicsResetStatusARB = real;
    compute_destroy(compute);
}

static void running_out_of_memory_is_a_failure(void **state)
{
    (void)state;
    struct compute *compute = create(&CPU);
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_AS, &limit), 0);
    assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){0, limit.rlim_max}), 0);
    struct compute_field *field = compute_field_create(compute, 4096, 4096);
    assert_int_equal(setrlimit(RLIMIT_AS, &limit), 0);
    assert_null(field);
    check_failure(compute, "no memory for a field of 4096 x 4096");
    add_one(compute, field);
    compute_destroy(compute);
}

static size_t resident_pages(struct compute_view view, size_t rows)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const char *first = (const char *)view.words - (uintptr_t)view.words % page;
    size_t count = 0;
    for (size_t at = 0; at < rows * view.stride * sizeof *view.words; at += page) {
        unsigned char resident;
        assert_int_equal(mincore((void *)(first + at), page, &resident), 0);
        count += resident & 1;
    }
    return count;
}

static void only_written_pages_take_memory(void **state)
{
    (void)state;
    struct compute *compute = create(&CPU);
    struct compute_field *field = compute_field_create(compute, 4096, 1024);
    struct compute_readback *readback = compute_readback_create(field);
    compute_run(compute, &(struct compute_pass){&probe_kernels.tally, {0}, {field}, {1}},
                &(struct compute_box){2000, 500, 2064, 516}, 1);
    struct compute_view view;
    assert_true(compute_readback_poll(readback, &view));
    assert_in_range(resident_pages(view, 1024), 1, 2 * 16);
    compute_field_clear(field);
    assert_int_equal(resident_pages(view, 1024), 0);
    compute_readback_destroy(readback);
    compute_field_destroy(field);
    compute_destroy(compute);
}

static void two_gl_back_ends_take_turns_on_one_thread(void **state)
{
    (void)state;
    struct compute *a = create(&GL);
    struct compute *b = create(&GL);
    struct compute_field *of_a = compute_field_create(a, 8, 8);
    struct compute_field *of_b = compute_field_create(b, 8, 8);
    add_one(a, of_a);
    add_one(b, of_b);
    add_one(a, of_a);
    assert_int_equal(corner_of(of_b), 1);
    compute_field_destroy(of_b);
    compute_destroy(b);
    assert_int_equal(corner_of(of_a), 2);
    compute_field_destroy(of_a);
    compute_destroy(a);
}

static void a_repeated_pass_uploads_and_binds_nothing(void **state)
{
    (void)state;
    struct compute *compute = create(&GL);
    struct compute_field *field =
        compute_field_create(compute, 1100, 1100); // more than one row of work groups
    add_one(compute, field);
    struct compute_counts first = compute_counts(compute);
    assert_in_range(first.uploaded_bytes, 1, 600);
    assert_int_equal(first.bindings, 1);
    add_one(compute, field);
    int32_t last = 0;
    compute_download(field, (struct compute_box){1099, 1099, 1100, 1100}, &last, 1);
    assert_int_equal(last, 2);
    struct compute_counts second = compute_counts(compute), expected = {2, first.uploaded_bytes, 1, 1};
    assert_memory_equal(&second, &expected, sizeof second);
    compute_field_destroy(field);
    compute_destroy(compute);
}

struct counter {
    const struct compute_options *options;
    pthread_t thread;
    int32_t reached;
};

static void *count_to_fifty(void *argument)
{
    struct counter *counter = argument;
    struct error error;
    struct compute *compute = compute_create(counter->options, &error);
    if (!compute)
        return NULL;
    struct compute_field *field = compute_field_create(compute, 100, 100);
    for (int i = 0; i < 50; i++)
        add_one(compute, field);
    counter->reached = corner_of(field);
    compute_field_destroy(field);
    compute_destroy(compute);
    return NULL;
}

static void back_ends_run_side_by_side_on_their_own_threads(void **state)
{
    (void)state;
    struct counter counters[] = {{.options = &GL}, {.options = &GL}, {.options = &CPU}, {.options = &CPU}};
    for (int i = 0; i < 4; i++)
        assert_int_equal(pthread_create(&counters[i].thread, NULL, count_to_fifty, &counters[i]), 0);
    for (int i = 0; i < 4; i++)
        pthread_join(counters[i].thread, NULL);
    for (int i = 0; i < 4; i++)
        assert_int_equal(counters[i].reached, 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_description_names_width_and_threads),
        cmocka_unit_test(bad_options_are_refused_by_name),
        cmocka_unit_test(running_out_of_memory_is_a_failure),
        cmocka_unit_test(only_written_pages_take_memory),
        cmocka_unit_test(software_gl_is_used_only_if_allowed),
        cmocka_unit_test(after_a_failed_compile_calls_do_nothing),
        cmocka_unit_test(a_gl_error_is_a_failure),
        cmocka_unit_test(a_lost_context_is_a_failure),
        cmocka_unit_test(a_repeated_pass_uploads_and_binds_nothing),
        cmocka_unit_test(two_gl_back_ends_take_turns_on_one_thread),
        cmocka_unit_test(back_ends_run_side_by_side_on_their_own_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
