// One suite, run on GL and on the CPU at every SIMD width with one to four threads.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "compute/box.h"
#include "grid.h"
#include "kernels/probe.h"
#include "support/test.h"

// No multiple of a vector, of a piece or of four.
enum { WIDTH = 131, HEIGHT = 37 };

static struct compute_options options;

static void fields_start_as_zeros_and_clear_to_zeros(void **state)
{
    struct grid fresh = grid_create(*state, WIDTH, HEIGHT);
    grid_check(&fresh);
    struct grid used = grid_of_words(*state, WIDTH, HEIGHT);
    compute_field_clear(used.field);
    memset(used.words, 0, sizeof(uint32_t[HEIGHT][WIDTH]));
    grid_check(&used);
    grid_destroy(&fresh);
    grid_destroy(&used);
}

static void transfers_keep_to_their_box_and_stride(void **state)
{
    struct grid grid = grid_create(*state, WIDTH, HEIGHT);
    compute_upload(grid.field, (struct compute_box){129, 35, 131, 37}, (uint32_t[]){1, 2, 99, 3, 4, 99}, 3);
    uint32_t words[] = {7, 7, 7, 7, 7, 7, 7, 7};
    compute_download(grid.field, (struct compute_box){128, 35, 131, 37}, words, 4);
    assert_memory_equal(words, ((uint32_t[]){0, 1, 2, 7, 0, 3, 4, 7}), sizeof words);
    grid_destroy(&grid);
}

static void a_pass_visits_each_cell_of_its_boxes_once(void **state)
{
    const struct compute_box boxes[] = {{-9, -9, 3, 20},  {3, 0, 5, 20},    {5, 1, 100, 19},
                                        {70, 30, 71, 31}, {64, 19, 80, 30}, {127, 9, 999, 999},
                                        {50, 25, 40, 30}, {200, 0, 300, 9}};
    struct grid grid = grid_of_words(*state, WIDTH, HEIGHT);
    compute_run(*state, &(struct compute_pass){&probe_kernels.tally, {0}, {grid.field}, {5}}, boxes, 8);
    for (int i = 0; i < 8; i++)
        FOR_EACH_CELL(box_intersection(boxes[i], grid_box(&grid)))
    grid.words[y * WIDTH + x] += 5;
    grid_check(&grid);
    grid_destroy(&grid);
}

static void check_apron(struct compute *compute, int width, int height)
{
    struct grid from = grid_of_words(compute, width, height);
    struct grid to = grid_create(compute, width, height);
    compute_run_all(compute, &(struct compute_pass){&probe_kernels.tally, {0}, {from.field}, {1}});
    grid_download(&from);
    const int shifts[][2] = {{-16, -16}, {16, 16}, {16, 0}, {-16, 0}, {1, -1}};
    for (int i = 0; i < 5; i++) {
        struct compute_pass pass = {
            &probe_kernels.shifted, {from.field}, {to.field}, {(float)shifts[i][0], (float)shifts[i][1]}};
        compute_run_all(compute, &pass);
        FOR_EACH_CELL(grid_box(&to))
        to.words[y * width + x] = grid_word(&from, x + shifts[i][0], y + shifts[i][1]);
        grid_check(&to);
    }
    grid_destroy(&from);
    grid_destroy(&to);
}

static void the_apron_stays_zero_at_any_size(void **state)
{
    const int widths[] = {1, 3, 16, 17, 32, WIDTH, 2053};
    for (int i = 0; i < 7; i++)
        check_apron(*state, widths[i], widths[i] == 1 ? 1 : 19);
}

static void overlapping_stamps_apply_in_order(void **state)
{
    enum { COUNT = 600 }; // more than two batches
    static struct compute_stamp stamps[COUNT];
    struct grid grid = grid_of_words(*state, WIDTH, HEIGHT);
    for (int i = 0; i < COUNT; i++) {
        int left = i * 37 % 160 - 20;
        int top = i * 11 % 50 - 10;
        stamps[i] = (struct compute_stamp){{left, top, left + i % 70, top + i % 23},
                                           {(float)i, [COMPUTE_MAX_PARAMS - 1] = (float)(i % 7)}};
        FOR_EACH_CELL(box_intersection(stamps[i].box, grid_box(&grid)))
        grid.words[y * WIDTH + x] = grid.words[y * WIDTH + x] * 31 + (uint32_t)(i - i % 7);
    }
    compute_stamp(*state, &(struct compute_pass){.kernel = &probe_kernels.fold, .targets = {grid.field}},
                  stamps, COUNT);
    grid_check(&grid);
    grid_destroy(&grid);
}

static void stamps_copy_tiles_between_fields_of_different_sizes(void **state)
{
    struct grid sheet = grid_of_words(*state, 400, 90);
    struct grid staging = grid_create(*state, 30, 20);
    const struct compute_stamp stamps[] = {{{0, 0, 30, 10}, {370, 80}}, {{0, 10, 30, 20}, {1, -10}}};
    compute_stamp(*state, &(struct compute_pass){&probe_kernels.shifted, {sheet.field}, {staging.field}, {0}},
                  stamps, 2);
    FOR_EACH_CELL(grid_box(&staging))
    staging.words[y * 30 + x] =
        y < 10 ? grid_word(&sheet, x + 370, y + 80) : grid_word(&sheet, x + 1, y - 10);
    grid_check(&staging);
    grid_destroy(&sheet);
    grid_destroy(&staging);
}

// Runs a kernel from one field of arbitrary words to another, and compares each cell with `expected`.
static void check_kernel(struct compute *compute, struct compute_pass pass, int width, int height,
                         uint32_t (*expected)(const struct grid *from, int x, int y))
{
    struct grid from = grid_of_words(compute, WIDTH, HEIGHT);
    struct grid to = grid_create(compute, width, height);
    pass.sources[0] = from.field;
    pass.targets[0] = to.field;
    compute_run_all(compute, &pass);
    FOR_EACH_CELL(grid_box(&to))
    to.words[y * width + x] = expected(&from, x, y);
    grid_check(&to);
    grid_destroy(&from);
    grid_destroy(&to);
}

static uint32_t transposed(const struct grid *from, int x, int y)
{
    return grid_word(from, y - 40, x - 40);
}

static void a_gather_reaches_any_cell_and_gives_zero_outside(void **state)
{
    check_kernel(*state, (struct compute_pass){.kernel = &probe_kernels.transposed, .params = {-40}}, 120,
                 220, transposed);
}

static uint32_t transposed_by_put(const struct grid *from, int x, int y)
{
    return grid_word(from, y, x);
}

static void a_field_of_any_size_can_be_transposed(void **state)
{
    check_kernel(*state, (struct compute_pass){.kernel = &probe_kernels.transposed_by_put}, HEIGHT, WIDTH,
                 transposed_by_put);
}

static uint32_t by_row(const struct grid *from, int x, int y)
{
    (void)x;
    return grid_word(from, y, 0);
}

static void a_table_gives_a_whole_row_one_word(void **state)
{
    check_kernel(*state, (struct compute_pass){.kernel = &probe_kernels.by_row}, 21, WIDTH, by_row);
}

static uint32_t enlarged(const struct grid *from, int x, int y)
{
    return grid_word(from, x / 4 + 1, y / 4 - 1);
}

static uint32_t shrunk(const struct grid *from, int x, int y)
{
    uint32_t sum = 0;
    for (int i = 0; i < 4; i++)
        sum += (uint32_t)(2 * i + 1) * grid_word(from, 4 * x + i, 4 * y + 3 - i);
    return sum;
}

static void kernels_read_across_the_quarter_grid(void **state)
{
    check_kernel(*state, (struct compute_pass){.kernel = &probe_kernels.enlarge}, 4 * WIDTH - 1, 4 * HEIGHT,
                 enlarged);
    check_kernel(*state, (struct compute_pass){.kernel = &probe_kernels.shrink}, WIDTH / 4 + 1,
                 HEIGHT / 4 + 1, shrunk);
}

static uint32_t own_quad(const struct grid *from, int x, int y)
{
    int west = x + (x * 7 & 15) - 8;
    int north = y + ((x + y) & 7) - 4;
    return grid_word(from, west, north) + 3 * grid_word(from, west + 1, north) +
           5 * grid_word(from, west, north + 1) + 7 * grid_word(from, west + 1, north + 1);
}

static void each_cell_reads_its_own_quad(void **state)
{
    check_kernel(*state, (struct compute_pass){.kernel = &probe_kernels.wander}, WIDTH, HEIGHT, own_quad);
}

static void a_kernel_can_work_on_another_row(void **state)
{
    struct grid grid = grid_of_words(*state, WIDTH, HEIGHT);
    struct grid before = grid_of_words(*state, WIDTH, HEIGHT);
    compute_run(*state, &(struct compute_pass){&probe_kernels.swap_rows, {0}, {grid.field}, {HEIGHT - 1}},
                &(struct compute_box){0, 0, WIDTH, HEIGHT / 2}, 1);
    FOR_EACH_CELL(grid_box(&grid))
    grid.words[y * WIDTH + x] = grid_word(&before, x, HEIGHT - 1 - y);
    grid_check(&grid);
    grid_destroy(&grid);
    grid_destroy(&before);
}

static void a_pass_binds_every_source_and_target(void **state)
{
    struct compute_pass pass = {.kernel = &probe_kernels.crowd};
    const struct compute_box corner = {0, 0, 1, 1};
    for (int i = 0; i < COMPUTE_MAX_SOURCES; i++) {
        pass.sources[i] = compute_field_create(*state, 1 + 20 * i, 1);
        compute_upload(pass.sources[i], corner, &(int32_t){i + 1}, 1);
    }
    for (int i = 0; i < COMPUTE_MAX_TARGETS; i++)
        pass.targets[i] = compute_field_create(*state, 1 + 20 * i, 1);
    compute_run_all(*state, &pass);
    const int32_t expected[COMPUTE_MAX_TARGETS] = {102, 304, 506, 708, 910, 1112, 1314, 1401};
    for (int i = 0; i < COMPUTE_MAX_TARGETS; i++) {
        int32_t word;
        compute_download(pass.targets[i], corner, &word, 1);
        assert_int_equal(word, expected[i]);
        compute_field_destroy(pass.targets[i]);
    }
    for (int i = 0; i < COMPUTE_MAX_SOURCES; i++)
        compute_field_destroy(pass.sources[i]);
}

static void put_stores_no_negative_zero_and_nothing_tiny(void **state)
{
    struct grid from = grid_create(*state, 4, 1);
    struct grid to = grid_create(*state, 4, 1);
    compute_upload(from.field, grid_box(&from), (float[]){0, 1e-21F, -1e-30F, 1e-19F}, 4);
    compute_run_all(*state, &(struct compute_pass){&probe_kernels.scale, {from.field}, {to.field}, {-1}});
    memcpy(to.words, (float[]){0, 0, 0, -1e-19F}, sizeof(float[4]));
    grid_check(&to);
    grid_destroy(&from);
    grid_destroy(&to);
}

static void common_functions_are_as_accurate_as_they_say(void **state)
{
    struct grid from = grid_of_floats(*state, WIDTH, HEIGHT, 0.001F, 30);
    struct grid to[4];
    struct compute_pass pass = {.kernel = &probe_kernels.functions, .sources = {from.field}};
    for (int i = 0; i < 4; i++) {
        to[i] = grid_create(*state, WIDTH, HEIGHT);
        pass.targets[i] = to[i].field;
    }
    compute_run_all(*state, &pass);
    for (int i = 0; i < 4; i++)
        grid_download(&to[i]);
    FOR_EACH_CELL(grid_box(&from))
    {
        float v = grid_float(&from, x, y);
        assert_true(fabsf(grid_float(&to[0], x, y) * v - 1) < 1e-5F);
        assert_true(fabsf(grid_float(&to[1], x, y) * sqrtf(v) - 1) < 1e-5F);
        assert_true(fabsf(grid_float(&to[2], x, y) * exp2f(v) - 1) < 3e-3F);
        assert_true(grid_float(&to[3], x, y) == floorf(-v));
    }
    for (int i = 0; i < 4; i++)
        grid_destroy(&to[i]);
    grid_destroy(&from);
}

static struct grid run_chaos(struct compute *compute)
{
    struct grid a = grid_of_floats(compute, 301, 203, 0, 1);
    struct grid b = grid_create(compute, 301, 203);
    for (int i = 0; i < 20; i++) {
        compute_run_all(compute, &(struct compute_pass){&probe_kernels.churn, {a.field}, {b.field}, {0}});
        compute_run_all(compute, &(struct compute_pass){&probe_kernels.churn, {b.field}, {a.field}, {0}});
    }
    grid_destroy(&b);
    grid_download(&a);
    return a;
}

static void chaos_gives_the_same_bits_as_portable_c(void **state)
{
    struct error error;
    struct compute *portable =
        compute_create(&(struct compute_options){.threads = 1, .simd = "portable"}, &error);
    struct grid expected = run_chaos(portable);
    struct grid actual = run_chaos(*state);
    assert_int_not_equal(grid_word(&actual, 100, 100), grid_word(&actual, 101, 100));
    assert_memory_equal(actual.words, expected.words, sizeof(uint32_t[203][301]));
    grid_destroy(&expected);
    grid_destroy(&actual);
    compute_destroy(portable);
}

// Each step shifts by a row or none, and stamps between the steps make their order matter.
static struct grid run_shifts(struct compute *compute, int height, int steps, bool swept)
{
    struct grid grids[2] = {grid_of_words(compute, 700, height), grid_create(compute, 700, height)};
    const struct compute_box halves[] = {{0, 0, 333, height}, {333, 1, 700, height}};
    if (swept)
        compute_sweep_begin(compute);
    for (int step = 0; step < steps; step++) {
        struct compute_field *from = grids[step % 2].field, *to = grids[1 - step % 2].field;
        const struct compute_stamp stamps[] = {{{-5, step, 400, height + 5}, {(float)step}},
                                               {{300, -5, 800, height / 2 + step}, {7}}};
        if (step % 3 == 2)
            compute_stamp(compute, &(struct compute_pass){&probe_kernels.fold, .targets = {from}}, stamps, 2);
        compute_run(
            compute,
            &(struct compute_pass){&probe_kernels.shifted, {from}, {to}, {1, (float)(step / 2 % 3 - 1)}},
            halves, 2);
    }
    compute_sweep_end(compute);
    grid_destroy(&grids[1 - steps % 2]);
    grid_download(&grids[steps % 2]);
    return grids[steps % 2];
}

static void a_sweep_changes_no_result(void **state)
{
    const int shapes[][2] = {{401, 14}, {401, 1}, {90, 16}, {9, 45}}; // rows, and steps
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        struct grid plain = run_shifts(*state, shapes[i][0], shapes[i][1], false);
        struct grid swept = run_shifts(*state, shapes[i][0], shapes[i][1], true);
        assert_int_not_equal(grid_word(&plain, 100, 4), grid_word(&plain, 101, 4));
        assert_memory_equal(swept.words, plain.words, sizeof(uint32_t[700]) * shapes[i][0]);
        grid_destroy(&plain);
        grid_destroy(&swept);
    }
}

static void reductions_go_down_columns_and_then_across(void **state)
{
    const struct compute_box box = {3, 2, 130, 36};
    struct grid values = grid_of_floats(*state, WIDTH, HEIGHT, -9, -1);
    struct grid results = grid_create(*state, 6, 2);
    compute_reduce(COMPUTE_SUM, values.field, box, results.field, 5, 1);
    compute_reduce(COMPUTE_MAX, values.field, box, results.field, 1, 0);
    float sum = 0;
    float most = -INFINITY;
    for (int x = box.x0; x < box.x1; x++) {
        float column = 0;
        for (int y = box.y0; y < box.y1; y++) {
            column += grid_float(&values, x, y);
            most = fmaxf(most, grid_float(&values, x, y));
        }
        sum += column;
    }
    memcpy(&results.words[11], &sum, sizeof sum);
    memcpy(&results.words[1], &most, sizeof most);
    grid_check(&results);
    grid_destroy(&values);
    grid_destroy(&results);
}

static void a_readback_brings_the_boxes_last_asked_for(void **state)
{
    const struct compute_box boxes[] = {{5, 0, 9, 3}, {100, 20, 140, 50}, {0, 21, 1, 22}};
    struct grid grid = grid_of_words(*state, WIDTH, HEIGHT);
    struct compute_readback *readback = compute_readback_create(grid.field);
    for (uint32_t round = 1; round <= 2; round++) {
        compute_readback_start(readback, boxes, 1); // abandoned
        compute_run_all(*state, &(struct compute_pass){&probe_kernels.tally, {0}, {grid.field}, {1}});
        compute_readback_start(readback, boxes, 3);
        struct compute_view view;
        assert_true(compute_readback_wait(readback, &view));
        assert_true(compute_readback_poll(readback, &view));
        for (int i = 0; i < 3; i++)
            FOR_EACH_CELL(box_intersection(boxes[i], grid_box(&grid)))
        assert_int_equal(view.words[(size_t)y * view.stride + (size_t)x], grid_word(&grid, x, y) + round);
    }
    compute_readback_destroy(readback);
    grid_destroy(&grid);
}

static void nothing_has_failed(void **state)
{
    struct error error;
    if (compute_failed(*state, &error))
        fail_msg("%s", error.text);
}

static int start_backend(void **state)
{
    struct error error;
    *state = compute_create(&options, &error);
    printf("%s\n", *state ? compute_describe(*state) : error.text);
    return *state ? 0 : -1;
}

static int stop_backend(void **state)
{
    compute_destroy(*state);
    return 0;
}

static int run_suite(struct compute_options with)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_start_as_zeros_and_clear_to_zeros),
        cmocka_unit_test(transfers_keep_to_their_box_and_stride),
        cmocka_unit_test(a_pass_visits_each_cell_of_its_boxes_once),
        cmocka_unit_test(the_apron_stays_zero_at_any_size),
        cmocka_unit_test(overlapping_stamps_apply_in_order),
        cmocka_unit_test(stamps_copy_tiles_between_fields_of_different_sizes),
        cmocka_unit_test(a_gather_reaches_any_cell_and_gives_zero_outside),
        cmocka_unit_test(a_field_of_any_size_can_be_transposed),
        cmocka_unit_test(a_table_gives_a_whole_row_one_word),
        cmocka_unit_test(kernels_read_across_the_quarter_grid),
        cmocka_unit_test(each_cell_reads_its_own_quad),
        cmocka_unit_test(a_kernel_can_work_on_another_row),
        cmocka_unit_test(a_pass_binds_every_source_and_target),
        cmocka_unit_test(put_stores_no_negative_zero_and_nothing_tiny),
        cmocka_unit_test(common_functions_are_as_accurate_as_they_say),
        cmocka_unit_test(chaos_gives_the_same_bits_as_portable_c),
        cmocka_unit_test(a_sweep_changes_no_result),
        cmocka_unit_test(reductions_go_down_columns_and_then_across),
        cmocka_unit_test(a_readback_brings_the_boxes_last_asked_for),
        cmocka_unit_test(nothing_has_failed),
    };
    options = with;
    return cmocka_run_group_tests(tests, start_backend, stop_backend);
}

int main(void)
{
    int failures = run_suite((struct compute_options){.backend = COMPUTE_GL, .allow_software_gl = true});
    for (int width = 0; compute_simd_name(width); width++)
        for (int threads = 1; threads <= 4; threads++)
            failures +=
                run_suite((struct compute_options){.threads = threads, .simd = compute_simd_name(width)});
    return failures != 0;
}
