#include "support/test.h"

#include "sheet/backend_choice.h"
#include "sheet/test_scene.h"
#include "sheet/workload.h"

static struct compute *create(struct compute_options options)
{
    struct error error;
    struct compute *compute = compute_create(&options, &error);
    if (!compute)
        fail_msg("%s", error.text);
    return compute;
}

static void a_slow_renderer_loses_to_the_cpu(void **state)
{
    (void)state;
    struct compute *gl = create((struct compute_options){COMPUTE_GL, .allow_software_gl = true});
    if (!strstr(compute_describe(gl), "llvmpipe")) {
        compute_destroy(gl);
        skip(); // a real GPU may well win
    }
    struct compute *cpu = create((struct compute_options){COMPUTE_CPU, .threads = 1});
    struct workload flood = workload_flood(160, 90);
    struct error why;
    assert_false(backend_is_faster(&flood, gl, cpu, &why));
    assert_contains(why.text, " ms on GL, llvmpipe");
    assert_true(backend_is_faster(&flood, cpu, gl, &why));
    compute_destroy(cpu);
    compute_destroy(gl);
}

// Otherwise every real GPU would be refused.
static void the_test_scenes_agree_on_a_gpu_that_lags(void **state)
{
    (void)state;
    struct compute *gl = create((struct compute_options){COMPUTE_GL, .allow_software_gl = true});
    struct compute *cpu = create((struct compute_options){COMPUTE_CPU, .threads = 1});
    compute_simulate_lag(gl);
    for (const struct sheet_kind *const *kind = SHEET_KINDS; *kind; kind++) {
        char on_gl[SNAPSHOT_HASH_SIZE], on_cpu[SNAPSHOT_HASH_SIZE];
        struct error error;
        if (!test_scene_hash(*kind, gl, on_gl, &error) || !test_scene_hash(*kind, cpu, on_cpu, &error))
            fail_msg("%s", error.text);
        assert_string_equal(on_gl, on_cpu);
    }
    compute_destroy(cpu);
    compute_destroy(gl);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_slow_renderer_loses_to_the_cpu),
                                       cmocka_unit_test(the_test_scenes_agree_on_a_gpu_that_lags)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
